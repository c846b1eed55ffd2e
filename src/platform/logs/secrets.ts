import type { LoadedSettings } from '../config/load-settings.js';
import type { AgentSettings } from '../config/settings.js';
import { configuredSecrets, isLongEnough } from '../text/secrets.js';

const JWT = /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g;
const URL_PASSWORD = /(:\/\/[^\s:/@"\\]*:)[^\s/@"\\]+@/g;

/** `others` are more sets of headers or variables, which need not have been checked yet. */
export function secretsOf(
  { stages, asr, embeddings, auth, encryptionKey }: LoadedSettings,
  others: unknown[] = [],
  agents: AgentSettings[] = [],
): string[] {
  const allStages = [stages, ...agents.map((agent) => agent.stages)].flatMap((each) => Object.values(each));
  const models = [...allStages.flatMap((stage) => [stage, ...stage.fallbacks]), ...(embeddings ? [embeddings] : [])];
  return [
    ...models.flatMap(({ apiKey, baseUrl: url, headers }) => [apiKey, ...configuredSecrets({ url, headers })]),
    ...others.flatMap((headers) => configuredSecrets({ headers })),
    asr.apiKey,

    encryptionKey,
    auth.mode === 'jwt' ? auth.key.secret : undefined,
  ].filter(isLongEnough);
}

/** Works on the finished JSON line, because the errors of providers and tools quote what they were sent. */
export function hideSecrets(line: string, secrets: string[]): string {
  return secrets
    .reduce((text, secret) => text.replaceAll(JSON.stringify(secret).slice(1, -1), '[hidden]'), line)
    .replace(JWT, '[hidden]')
    .replace(URL_PASSWORD, '$1[hidden]@');
}
