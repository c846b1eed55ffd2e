const SECRET_NAME = /auth|key|token|secret|passw|credential|cookie|signature|^sig$|(?:^|_)pat$/i;
/** Local servers are given keys such as "none", and hiding those would eat ordinary words. */
const SHORTEST_SECRET = 8;
/** In a URL's query, a value this long is taken for a key whatever its name. */
const LONG_QUERY_VALUE = 20;

interface Sent {
  token?: string | undefined;
  headers?: Record<string, string> | undefined;
}

/** What a server was sent, and must not be quoted from its errors. Any header may hold a key. */
export function secretsIn({ token, headers = {} }: Sent): string[] {
  return [token, ...Object.entries(headers).flatMap(keysInHeader)].filter(isLongEnough);
}

/** The keys in a config's `url`, `env` and `headers`, which need not have been checked yet. */
export function configuredSecrets(config: unknown): string[] {
  const { url, env, headers } = Object(config) as Record<string, unknown>;
  return [
    ...secretNamed(env).map(([, value]) => value),
    ...secretNamed(headers).flatMap(keysInHeader),
    ...(typeof url === 'string' ? keysInQuery(url) : []),
  ].filter(isLongEnough);
}

/** Also where a secret is percent-encoded, or escaped as in JSON, which may itself be inside a JSON string. */
export function withoutSecrets(text: string, secrets: string[]): string {
  const spellings = (char: string) => {
    const hex = char.charCodeAt(0).toString(16).padStart(4, '0');
    return `(?:\\\\{0,7}\\u${hex}|\\\\{1,4}u${hex}|%${hex.slice(2)})`;
  };
  // The longest first, since one may be a part of another.
  return [...new Set(secrets)]
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replace(new RegExp(secret.replace(/\W/g, spellings), 'gi'), '[hidden]'), text);
}

/** A server may quote a key without its scheme, or one value of `a=1; b="2"` alone. */
function keysInHeader([name, value]: [string, string]): string[] {
  const bare = value.trim().replace(/auth/i.test(name) ? /^[\w-]+ +/ : /^(?:Bearer|Basic|Token) +/i, '');
  const parts = SECRET_NAME.test(name) ? bare.match(/(?<=="?)[^\s,;"]+/g) : null;
  return [bare, ...(parts ?? [])];
}

function keysInQuery(url: string): string[] {
  return [...url.matchAll(/[?&]([^=&#]*)=([^&#]*)/g)]
    .filter(([, name = '', value = '']) => SECRET_NAME.test(name) || value.length >= LONG_QUERY_VALUE)
    .flatMap(([, , value = '']) => [value, ...new URLSearchParams(`=${value}`).values()]);
}

function secretNamed(values: unknown): [string, string][] {
  return Object.entries(values ?? {}).filter(
    (entry): entry is [string, string] => SECRET_NAME.test(entry[0]) && typeof entry[1] === 'string',
  );
}

export function isLongEnough(secret: string | undefined): secret is string {
  return secret !== undefined && secret.length >= SHORTEST_SECRET;
}
