import {
  type BackendFactory,
  type ConnectionOptions,
  createPostgresBackend,
  getDefaultBackendFactory,
  type PostgresPoolConfig,
  setDefaultBackendFactory,
} from 'bullmq';
import type { Settings } from '../config/settings.js';

const QUEUE_SCHEMA = 'tercet_queue';

// BullMQ's choice of backend is global, and a team's own modules may have queues on their own Redis.
const theirs = getDefaultBackendFactory();
const backendOf: BackendFactory = (name, options, role) => {
  const ours = (options.connection as PostgresPoolConfig | undefined)?.schema === QUEUE_SCHEMA;
  return (ours ? (createPostgresBackend as unknown as BackendFactory) : theirs)(name, options, role);
};
setDefaultBackendFactory(backendOf);

export function queueConnection({ redisUrl, databaseUrl }: Settings): ConnectionOptions {
  if (redisUrl) return { url: redisUrl, retryStrategy: (tries) => Math.min(tries * 100, 1000) };
  const postgres: PostgresPoolConfig = {
    connectionString: databaseUrl,
    schema: QUEUE_SCHEMA,
    migrate: true,
    max: 4,
    connectionTimeoutMillis: 5000,
    // Rows are the outbox of every job, so a job that a crash of Postgres takes with it is added again.
    options: '-c synchronous_commit=off',
  };
  return postgres as ConnectionOptions;
}
