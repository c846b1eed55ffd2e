import {
  type BackendFactory,
  type ConnectionOptions,
  getDefaultBackendFactory,
  type PostgresPoolConfig,
  setDefaultBackendFactory,
} from 'bullmq';
import type { Settings } from '../config/settings.js';
import { sessionUrlOf } from '../database/connect.js';
import { postgresBackend, QUEUE_SCHEMA } from './postgres-backend.js';

/** A connection that stays silent for longer is replaced. An idle worker hears from Redis every 5 s. */
const SILENCE_MS = 10_000;

// BullMQ's choice of backend is global, and a team's own modules may have queues on their own Redis.
const theirs = getDefaultBackendFactory();
const backendOf: BackendFactory = (name, options, role) => {
  const ours = (options.connection as PostgresPoolConfig | undefined)?.schema === QUEUE_SCHEMA;
  return (ours ? (postgresBackend as unknown as BackendFactory) : theirs)(name, options, role);
};
setDefaultBackendFactory(backendOf);

export function queueConnection(settings: Settings): ConnectionOptions {
  const { redisUrl, poolSize } = settings;
  if (redisUrl) {
    return {
      url: redisUrl,
      retryStrategy: (tries) => Math.min(tries * 100, 1000),
      // Were BullMQ's first command given up, it would never try the connection again.
      maxRetriesPerRequest: null,
      socketTimeout: SILENCE_MS,
    };
  }
  const { connectionString, options } = splitOptions(sessionUrlOf(settings));
  const postgres: PostgresPoolConfig = {
    connectionString,
    schema: QUEUE_SCHEMA,
    application_name: 'tercet queue',
    max: Math.min(4, Math.ceil(poolSize / 5)),
    connectionTimeoutMillis: 5000,
    query_timeout: SILENCE_MS,
    // Rows are the outbox of every job, so a job that a crash of Postgres takes with it is added again.
    options: `${options} -c synchronous_commit=off`.trim(),
  };
  return postgres as ConnectionOptions;
}

/** The driver lets a URL's `options` replace all others, among them the `search_path` by which BullMQ finds its tables. */
function splitOptions(databaseUrl: string): { connectionString: string; options: string } {
  // Not `new URL`, which refuses the empty host of a URL that names a socket's folder.
  const [address, ...query] = databaseUrl.split('?');
  const parameters = new URLSearchParams(query.join('?'));
  const options = parameters.getAll('options').at(-1);
  if (options === undefined) return { connectionString: databaseUrl, options: '' };
  parameters.delete('options');
  return { connectionString: `${address}?${parameters.toString()}`, options };
}
