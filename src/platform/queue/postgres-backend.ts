import {
  assertSchemaCompatibility,
  LATEST_SCHEMA_VERSION,
  PostgresConnection,
  type PostgresPoolConfig,
  PostgresQueueBackend,
  type QueueBaseOptions,
  runMigrations,
  SchemaMigrationRequiredError,
} from 'bullmq';
import type pg from 'pg';
import { adviceFor } from '../database/advice-for.js';
import { connect, type DatabaseAddresses, variableOf } from '../database/connect.js';
import { ConfigError } from '../errors/config-error.js';
import { messageOf } from '../errors/message-of.js';

export const QUEUE_SCHEMA = 'tercet_queue';

/** Brings BullMQ's own schema up to date, unless the queue is in Redis. Any number of processes may do so at once. */
export async function migrateQueue(place: DatabaseAddresses & { redisUrl?: string }): Promise<void> {
  if (place.redisUrl) return;
  const client = await connect(place);
  try {
    // Only read where there is nothing to do, so that a server's role needs no right to change tables.
    if ((await versionOf(client)) < LATEST_SCHEMA_VERSION) await runMigrations(client, QUEUE_SCHEMA);
  } catch (error) {
    throw new ConfigError([
      `The queue's schema "${QUEUE_SCHEMA}" could not be migrated: ${messageOf(error)} ${adviceFor(error, variableOf(place)) ?? ''}`.trim(),
    ]);
  } finally {
    await client.end();
  }
}

function versionOf(client: pg.Client): Promise<number> {
  return assertSchemaCompatibility(client, QUEUE_SCHEMA).catch((error: unknown) =>
    error instanceof SchemaMigrationRequiredError ? 0 : Promise.reject(error),
  );
}

/** BullMQ checks its schema on first use and keeps the outcome, so an outage at that moment would last for good. */
class MigratedConnection extends PostgresConnection {
  override waitUntilReady(): Promise<void> {
    return Promise.resolve();
  }
}

/** For a database that `migrateQueue` has been through. */
export function postgresBackend(name: string, options: QueueBaseOptions<PostgresPoolConfig>): PostgresQueueBackend {
  return new PostgresQueueBackend(new MigratedConnection(options.connection), name, options);
}
