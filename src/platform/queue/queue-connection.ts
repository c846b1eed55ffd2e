import {
  type BackendFactory,
  type ConnectionOptions,
  getDefaultBackendFactory,
  type PostgresPoolConfig,
  setDefaultBackendFactory,
} from 'bullmq';
import type { Settings } from '../config/settings.js';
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

export function queueConnection({ redisUrl, databaseUrl }: Settings): ConnectionOptions {
  if (redisUrl) {
    return {
      url: redisUrl,
      retryStrategy: (tries) => Math.min(tries * 100, 1000),
      // Were BullMQ's first command given up, it would never try the connection again.
      maxRetriesPerRequest: null,
      socketTimeout: SILENCE_MS,
    };
  }
  const postgres: PostgresPoolConfig = {
    connectionString: databaseUrl,
    schema: QUEUE_SCHEMA,
    application_name: 'tercet queue',
    max: 4,
    connectionTimeoutMillis: 5000,
    query_timeout: SILENCE_MS,
    // Rows are the outbox of every job, so a job that a crash of Postgres takes with it is added again.
    options: '-c synchronous_commit=off',
  };
  return postgres as ConnectionOptions;
}
