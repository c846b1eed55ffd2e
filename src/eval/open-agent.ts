import { type OpenOptions, type OpenTercet, openTercet, type TercetConfig } from '../app/index.js';
import { type Environment, type LoadedSettings, loadSettings } from '../platform/config/index.js';

// A worker has everything but the API, and a result from the demo model must never pass for a real one's.
const OPTIONS = { role: 'worker', requireModel: true, throwaway: true } as const;

/** Nothing listens, so what a server needs in order to listen safely does not apply. */
const SERVER_ONLY = /^(?:HOST|PORT|NODE_ENV|TERCET_(?:JWT_.+|JWKS_URL|CORS_ORIGINS))$/;

function evalEnv(env: Environment): Environment {
  const kept = Object.fromEntries(Object.entries(env).filter(([name]) => !SERVER_ONLY.test(name)));
  return { ...kept, TERCET_LOG_LEVEL: env.TERCET_LOG_LEVEL || 'warn', TERCET_RUNS_PER_MINUTE: '0' };
}

/** What `openAgent` would run with. Throws a `ConfigError`. */
export function agentSettings(config: TercetConfig, env: Environment): LoadedSettings {
  return loadSettings(evalEnv(env), config, OPTIONS);
}

/** The server's own agent, started on a database that vanishes when it is closed, and with no port. */
export async function openAgent(
  config: TercetConfig,
  env: Environment,
  starting?: OpenOptions['starting'],
): Promise<OpenTercet> {
  // Nobody is to be told of a run that was only a trial.
  const silent = { ...config, on: undefined, webhooks: undefined, titles: false };
  const tercet = await openTercet(silent, { ...OPTIONS, env: evalEnv(env), logFd: 2, starting });
  await tercet.start();
  return tercet;
}
