import { resolve } from 'node:path';
import { ConfigError, loadDotEnv, readVariables } from '../platform/config/index.js';
import { migrate, migrateQueue } from '../platform/index.js';
import { openPrivatePostgres } from '../platform/private-postgres/index.js';

/** Needs no setting but the database's, so a release job can run it without the keys. */
export async function migrateDatabase(): Promise<void> {
  loadDotEnv();
  const { variables, faults } = readVariables(process.env, [
    'DATABASE_URL',
    'DATABASE_DIRECT_URL',
    'REDIS_URL',
    'TERCET_DATA_DIR',
  ]);
  if (faults.length > 0) throw new ConfigError(faults);

  const url = variables.DATABASE_DIRECT_URL ?? variables.DATABASE_URL;
  const database = url
    ? { url, close: () => Promise.resolve() }
    : await openPrivatePostgres(resolve(variables.TERCET_DATA_DIR));
  try {
    const addresses = { databaseUrl: database.url, directUrl: variables.DATABASE_DIRECT_URL };
    for (const name of await migrate(addresses)) console.log(`Ran ${name}.`);
    await migrateQueue({ ...addresses, redisUrl: variables.REDIS_URL });
    console.log('The database is up to date.');
  } finally {
    await database.close();
  }
}
