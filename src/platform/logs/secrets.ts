import type { LoadedSettings } from '../config/load-settings.js';

const JWT = /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g;
const URL_PASSWORD = /(:\/\/[^\s:/@"\\]*:)[^\s/@"\\]+@/g;
/** Local servers are given keys such as "none", and hiding those would eat ordinary words. */
const SHORTEST_SECRET = 8;

export function secretsOf({ stages, asr, auth }: LoadedSettings): string[] {
  const models = Object.values(stages).flatMap((stage) => [stage, ...stage.fallbacks]);
  const credentials = (headers: Record<string, string> = {}) =>
    Object.entries(headers).flatMap(([name, value]) => (/auth|key|token|secret/i.test(name) ? [value] : []));
  return [
    ...models.flatMap((model) => [model.apiKey, ...credentials(model.headers)]),
    asr.apiKey,
    auth.mode === 'jwt' && 'secret' in auth.key ? auth.key.secret : undefined,
  ].filter((secret): secret is string => secret !== undefined && secret.length >= SHORTEST_SECRET);
}

/** Works on the finished JSON line, because the errors of providers and tools quote what they were sent. */
export function hideSecrets(line: string, secrets: string[]): string {
  return secrets
    .reduce((text, secret) => text.replaceAll(JSON.stringify(secret).slice(1, -1), '[hidden]'), line)
    .replace(JWT, '[hidden]')
    .replace(URL_PASSWORD, '$1[hidden]@');
}
