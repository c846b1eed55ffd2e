import { resolve } from 'node:path';
import { ConfigError } from '../errors/config-error.js';
import { configSchema, type SettingsConfig } from './config-schema.js';
import { resolveLimits } from './limits.js';
import { agentFaults, resolveAgent } from './resolve-agent.js';
import { resolveAuth } from './resolve-auth.js';
import { resolveStages } from './resolve-stages.js';
import { resolveTracing } from './resolve-tracing.js';
import { checkWritten } from './schema-faults.js';
import { type AsrSettings, DEFAULT_AGENT, type EmbeddingSettings, type Role, type Settings } from './settings.js';
import { localUrl } from './urls.js';
import { type Environment, readVariables, type Variables } from './variables.js';

/** Settings before anything has started: the private Postgres has no address yet. */
export type LoadedSettings = Omit<Settings, 'databaseUrl'> & { databaseUrl: string | undefined };

export interface LoadOptions {
  role?: Role;
  /** Refuses to fall back on the demo model, even in local mode. */
  requireModel?: boolean;
  /** For a database and a data folder that vanish afterwards: whatever storage the environment names is left alone. */
  throwaway?: boolean;
}

const NO_STORAGE = { DATABASE_URL: '', DATABASE_DIRECT_URL: '', REDIS_URL: '', S3_BUCKET: '', S3_ENDPOINT: '' };

/** Throws a `ConfigError` that lists every fault. */
export function loadSettings(env: Environment, input: unknown, options: LoadOptions = {}): LoadedSettings {
  const { role = 'all', requireModel = false, throwaway = false } = options;
  const { variables, faults: variableFaults } = readVariables(throwaway ? { ...env, ...NO_STORAGE } : env);
  const checked = checkWritten(configSchema, input);
  const config: SettingsConfig = checked.value ?? {};
  const limits = resolveLimits(config.limits);

  const { auth, faults: authFaults } = resolveAuth(variables);
  const demoByDefault = auth.mode === 'local' && !requireModel;
  const { stages, faults: stageFaults } = resolveStages({ variables, config, ...limits, demoByDefault });
  const sources = { variables, config, demoByDefault };
  // `agents.default` may bring the model or the key that the top level lacks.
  const baseFaults = config.agents?.[DEFAULT_AGENT] ? [] : stageFaults;
  const modelFaults = baseFaults.length > 0 ? baseFaults : agentFaults(sources);
  const { tracing, faults: tracingFaults } = resolveTracing(variables);

  // A value that was refused counts as unset, and the rules that rest on it would only blame the wrong thing.
  const refused = (name: RegExp) => variableFaults.some((fault) => name.test(fault));
  const faults = [
    ...variableFaults,
    ...checked.faults.map((fault) => `In the config, ${fault.message}`),
    ...(refused(/^TERCET_JW/) ? [] : authFaults),
    ...(refused(/^(\w+_BASE_URL|TERCET_MODEL_API)/) || !checked.value ? [] : modelFaults),
    ...(refused(/^(DATABASE_URL|S3_)/) || throwaway ? [] : serviceFaults(variables, role)),
    ...tracingFaults,
  ];
  if (faults.length > 0) throw new ConfigError(faults);

  return {
    role,
    host: variables.HOST,
    port: variables.PORT,
    publicUrl: variables.TERCET_PUBLIC_URL ?? localUrl(variables.HOST, variables.PORT),
    corsOrigins: variables.TERCET_CORS_ORIGINS,
    logLevel: variables.TERCET_LOG_LEVEL,
    dataDir: resolve(variables.TERCET_DATA_DIR),
    databaseUrl: variables.DATABASE_URL,
    directUrl: variables.DATABASE_DIRECT_URL,
    preparesStatements: variables.TERCET_PREPARED_STATEMENTS ?? !variables.DATABASE_DIRECT_URL,
    poolSize: variables.TERCET_POOL_SIZE,
    redisUrl: variables.REDIS_URL,
    s3: variables.S3_BUCKET
      ? { bucket: variables.S3_BUCKET, endpoint: variables.S3_ENDPOINT, pathStyle: variables.S3_FORCE_PATH_STYLE }
      : undefined,
    auth,
    encryptionKey: variables.TERCET_ENCRYPTION_KEY,
    instructions: config.instructions ?? '',
    stages,
    resolveAgent: (name, written) => resolveAgent(name, written, sources),
    prices: new Map(Object.entries(config.prices ?? {})),
    asr: resolveAsr(variables),
    embeddings: throwaway ? undefined : resolveEmbeddings(config.embeddings, variables),
    memory: config.memory ?? false,
    titles: config.titles ?? false,
    tracing,
    concurrency: variables.TERCET_CONCURRENCY,
    leaseMs: variables.TERCET_LEASE_MS,
    runsPerMinute: variables.TERCET_RUNS_PER_MINUTE,
    limits,
  };
}

/** As with a stage, the shared key goes only to the shared endpoint, and only once a model is named. */
function resolveAsr(variables: Variables): AsrSettings {
  const { TERCET_ASR_MODEL: model, TERCET_ASR_BASE_URL: ownUrl } = variables;
  const shared = model !== undefined && ownUrl === undefined;
  return {
    model,
    baseUrl: shared ? variables.OPENAI_BASE_URL : ownUrl,
    apiKey: variables.TERCET_ASR_API_KEY ?? (shared ? variables.OPENAI_API_KEY : undefined),
    languageField: variables.TERCET_ASR_LANGUAGE_FIELD,
    command: variables.TERCET_ASR_COMMAND,
    splitSeconds: variables.TERCET_ASR_SPLIT_SECONDS,
  };
}

function resolveEmbeddings(
  written: EmbeddingSettings | undefined,
  variables: Variables,
): EmbeddingSettings | undefined {
  if (!written || written.baseUrl) return written;
  return { ...written, baseUrl: variables.OPENAI_BASE_URL, apiKey: written.apiKey ?? variables.OPENAI_API_KEY };
}

function serviceFaults(variables: Variables, role: Role): string[] {
  const faults: string[] = [];
  if (role !== 'all' && !variables.DATABASE_URL) {
    faults.push(`DATABASE_URL is not set. With --role ${role}, it names the database that the processes share.`);
  }
  if (variables.DATABASE_DIRECT_URL && !variables.DATABASE_URL)
    faults.push('DATABASE_DIRECT_URL is set, but DATABASE_URL is not.');
  if (variables.S3_ENDPOINT && !variables.S3_BUCKET) faults.push('S3_ENDPOINT is set, but S3_BUCKET is not.');
  return faults;
}
