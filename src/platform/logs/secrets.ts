import type { LoadedSettings } from '../config/load-settings.js';
import type { AgentSettings } from '../config/settings.js';

const JWT = /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g;
const URL_PASSWORD = /(:\/\/[^\s:/@"\\]*:)[^\s/@"\\]+@/g;
/** Local servers are given keys such as "none", and hiding those would eat ordinary words. */
const SHORTEST_SECRET = 8;

/** `others` are more sets of headers or variables, which need not have been checked yet. */
export function secretsOf(
  { stages, asr, embeddings, auth, encryptionKey }: LoadedSettings,
  others: unknown[] = [],
  agents: AgentSettings[] = [],
): string[] {
  const allStages = [stages, ...agents.map((agent) => agent.stages)].flatMap((each) => Object.values(each));
  const models = allStages.flatMap((stage) => [stage, ...stage.fallbacks]);
  return [
    ...models.flatMap((model) => [model.apiKey, ...credentialsIn(model.headers)]),
    ...others.flatMap(credentialsIn),
    asr.apiKey,
    embeddings?.apiKey,
    ...credentialsIn(embeddings?.headers),
    encryptionKey,
    auth.mode === 'jwt' ? auth.key.secret : undefined,
  ].filter((secret): secret is string => secret !== undefined && secret.length >= SHORTEST_SECRET);
}

/** Without a scheme such as "Bearer", since a server may quote the token alone. */
function credentialsIn(named: unknown): string[] {
  return Object.entries(named ?? {}).flatMap(([name, value]) =>
    typeof value === 'string' && /auth|key|token|secret|password/i.test(name)
      ? [value.replace(/^(?:Bearer|Basic) +/i, '')]
      : [],
  );
}

/** Works on the finished JSON line, because the errors of providers and tools quote what they were sent. */
export function hideSecrets(line: string, secrets: string[]): string {
  return secrets
    .reduce((text, secret) => text.replaceAll(JSON.stringify(secret).slice(1, -1), '[hidden]'), line)
    .replace(JWT, '[hidden]')
    .replace(URL_PASSWORD, '$1[hidden]@');
}
