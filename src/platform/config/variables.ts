import { z } from 'zod';
import { didYouMean } from '../text/did-you-mean.js';
import { MODEL_APIS, REASONING_EFFORTS } from './settings.js';
import { splitCommand } from './split-command.js';
import { httpUrl, urlOf } from './urls.js';

export type Environment = Record<string, string | undefined>;

const text = z.string();

function wholeNumber(min: number, max: number) {
  const error = `must be a whole number from ${min} to ${max}`;
  return text.regex(/^\d+$/, error).transform(Number).pipe(z.number().min(min, error).max(max, error));
}

const secret = text.refine(
  (value) => Buffer.byteLength(value) >= 32,
  'must be 32 bytes or more; `openssl rand -hex 32` makes one',
);

const postgresUrl = text.regex(/^postgres(ql)?:\/\//, 'must be a URL that starts with postgres://');

const flag = z.stringbool({ error: 'must be true or false' }).default(false);

const isOrigin = (origin: string) => /^[a-z][a-z\d+.-]*:\/\/[^/*?#@]+\/?$/i.test(origin) && URL.canParse(origin);
// Not `URL.origin`, which is "null" for an app's own scheme, such as capacitor://localhost.
const originOf = (url: URL) => `${url.protocol}//${url.host}`;

const origins = text
  .transform((list) => list.split(/[\s,]+/).filter(Boolean))
  .refine(
    (list) => list.every((origin) => origin === '*' || isOrigin(origin)),
    'must be * or list origins with no path, such as https://app.example.com,http://localhost:3000',
  )
  .transform((list) => list.map((origin) => (origin === '*' ? origin : originOf(new URL(origin)))));

const command = text
  .transform(splitCommand)
  .pipe(z.array(z.string(), 'must be a program and its arguments, with every quote closed'));

export const modelApi = z.enum(MODEL_APIS, 'must be chat, responses or anthropic');
export const reasoningEffort = z.enum(REASONING_EFFORTS, `must be one of ${REASONING_EFFORTS.join(', ')}`);

/** Every variable that Tercet reads. */
export const VARIABLES = {
  HOST: text.default('127.0.0.1'),
  PORT: wholeNumber(0, 65_535).default(4000),
  NODE_ENV: text.optional(),
  TERCET_PUBLIC_URL: httpUrl.optional(),
  TERCET_CORS_ORIGINS: origins.default([]),
  TERCET_CONFIG: text.optional(),
  TERCET_DATA_DIR: text.default('.tercet'),
  TERCET_LOG_LEVEL: text
    .toLowerCase()
    .pipe(z.enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent'))
    .default('info'),

  DATABASE_URL: postgresUrl.optional(),
  DATABASE_DIRECT_URL: postgresUrl.optional(),
  TERCET_PREPARED_STATEMENTS: z.stringbool({ error: 'must be true or false' }).optional(),
  TERCET_POOL_SIZE: wholeNumber(2, 1000).default(20),
  REDIS_URL: urlOf('redis', 'rediss').optional(),
  S3_BUCKET: text.regex(/^[^/\s]+$/, "must be the bucket's name alone").optional(),
  S3_ENDPOINT: httpUrl.optional(),
  S3_FORCE_PATH_STYLE: z.stringbool({ error: 'must be true or false' }).optional(),

  OPENAI_BASE_URL: httpUrl.optional(),
  OPENAI_API_KEY: text.optional(),
  ANTHROPIC_BASE_URL: httpUrl.optional(),
  ANTHROPIC_API_KEY: text.optional(),
  TERCET_MODEL: text.optional(),
  TERCET_MODEL_API: text.toLowerCase().pipe(modelApi).optional(),
  TERCET_REASONING_EFFORT: text.toLowerCase().pipe(reasoningEffort).optional(),
  TERCET_INTENT_MODEL: text.optional(),
  TERCET_INTENT_BASE_URL: httpUrl.optional(),
  TERCET_INTENT_API_KEY: text.optional(),
  TERCET_EXECUTION_MODEL: text.optional(),
  TERCET_EXECUTION_BASE_URL: httpUrl.optional(),
  TERCET_EXECUTION_API_KEY: text.optional(),
  TERCET_ORGANIZATION_MODEL: text.optional(),
  TERCET_ORGANIZATION_BASE_URL: httpUrl.optional(),
  TERCET_ORGANIZATION_API_KEY: text.optional(),

  TERCET_ASR_MODEL: text.optional(),
  TERCET_ASR_BASE_URL: httpUrl.optional(),
  TERCET_ASR_API_KEY: text.optional(),
  TERCET_ASR_LANGUAGE_FIELD: z.enum(['language', 'languages'], 'must be language or languages').optional(),
  TERCET_ASR_COMMAND: command.optional(),
  TERCET_ASR_SPLIT_SECONDS: wholeNumber(5, 3600).optional(),

  TERCET_JWT_SECRET: secret.optional(),
  TERCET_JWKS_URL: urlOf('http', 'https').optional(),
  TERCET_JWT_ISSUER: text.optional(),
  TERCET_JWT_AUDIENCE: text.optional(),
  TERCET_ENCRYPTION_KEY: secret.optional(),

  OTEL_EXPORTER_OTLP_ENDPOINT: httpUrl.optional(),
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: urlOf('http', 'https').optional(),
  OTEL_EXPORTER_OTLP_PROTOCOL: text.default('http/protobuf'),
  OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: text.optional(),
  OTEL_TRACES_EXPORTER: text.optional(),
  OTEL_SDK_DISABLED: flag,
  TERCET_TRACE_CONTENT: flag,

  TERCET_CONCURRENCY: wholeNumber(1, 100_000).default(200),
  TERCET_LEASE_MS: wholeNumber(100, 3_600_000).default(10_000),
  TERCET_RUNS_PER_MINUTE: wholeNumber(0, 1_000_000).default(120),
};

export type VariableName = keyof typeof VARIABLES;
export type Variables = { [Name in VariableName]: z.output<(typeof VARIABLES)[Name]> };

const NAMES = Object.keys(VARIABLES) as VariableName[];

/**
 * A variable that is wrong is listed in `faults` and takes its default, so that the other checks can still run.
 * A fault never repeats the value, which may hold a password.
 */
export function readVariables(env: Environment, names = NAMES): { variables: Variables; faults: string[] } {
  const faults: string[] = [];
  const entries = NAMES.map((name) => {
    const schema: z.ZodType = VARIABLES[name];
    const result = schema.safeParse((names.includes(name) && env[name]?.trim()) || undefined);
    if (result.success) return [name, result.data];
    faults.push(`${name} ${result.error.issues[0]?.message}.`);
    return [name, schema.parse(undefined)];
  });
  return { variables: Object.fromEntries(entries) as Variables, faults };
}

/** Only near misses: Kubernetes sets TERCET_PORT and the like for a service named tercet, and teams add their own. */
export function misspeltVariables(env: Environment): string[] {
  const suffix = (name: string) => name.slice('TERCET_'.length);
  const ours = NAMES.filter((name) => name.startsWith('TERCET_')).map(suffix);
  return Object.keys(env)
    .filter((name) => name.startsWith('TERCET_') && !(name in VARIABLES))
    .flatMap((name) => {
      const hint = didYouMean(suffix(name), ours).replace('"', '"TERCET_');
      return hint ? [`${name} is not a setting.${hint}`] : [];
    });
}
