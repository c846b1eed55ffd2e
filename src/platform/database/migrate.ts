import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import pg from 'pg';
import { DataSource, type MigrationInterface } from 'typeorm';
import { ConfigError } from '../errors/config-error.js';
import { messageOf } from '../errors/message-of.js';
import { packageRoot } from '../package-root.js';
import { connect, type DatabaseAddresses, placeOf, sessionUrlOf, variableOf, type Wait } from './connect.js';
import { checkPooler } from './pooler.js';

type Migration = new () => MigrationInterface;

/** Brings the schema `tercet` up to date, and returns the names of the migrations that this call ran. */
export async function migrate(addresses: DatabaseAddresses, wait?: Wait): Promise<string[]> {
  const migrations = await findMigrations();
  const client = await connect(addresses, wait);
  try {
    if (await isCurrent(client, migrations)) return [];
    // Ends with the connection. Whoever waited for it then finds nothing left to run.
    await client.query(`SELECT pg_advisory_lock(hashtextextended('tercet:migrate', 0))`);
    // IF NOT EXISTS would still need the right to create schemas, which a role that was given this one may lack.
    const { rowCount } = await client.query(`SELECT FROM pg_namespace WHERE nspname = 'tercet'`);
    if (!rowCount) await client.query('CREATE SCHEMA tercet');
    return await runPending(sessionUrlOf(addresses), migrations);
  } catch (error) {
    throw new ConfigError([`The database at ${placeOf(client)} could not be migrated: ${messageOf(error)}`]);
  } finally {
    await client.end();
  }
}

/** Changes nothing. Resolves to what it found; a rejection says what to change. */
export async function tryDatabase(addresses: DatabaseAddresses): Promise<string> {
  await checkPooler(addresses);
  const client = await connect(addresses);
  try {
    const { rows } = await client.query<{ version: string; mayMigrate: boolean }>(`
      SELECT split_part(current_setting('server_version'), ' ', 1) AS version, coalesce(
        has_schema_privilege(to_regnamespace('tercet')::oid, 'CREATE'), has_database_privilege(current_database(), 'CREATE')
      ) AS "mayMigrate"`);
    const { version, mayMigrate } = rows[0]!;
    if (await isCurrent(client, await findMigrations())) return `Postgres ${version}, up to date`;
    if (mayMigrate) return `Postgres ${version}, to be migrated at the next start`;
    throw new ConfigError([
      `The role in ${variableOf(addresses)} cannot migrate ${placeOf(client)}. Grant it CREATE there.`,
    ]);
  } finally {
    await client.end();
  }
}

async function findMigrations(): Promise<Migration[]> {
  const folder = join(packageRoot, 'dist/migrations');
  const files = (await readdir(folder)).filter((file) => file.endsWith('.js'));
  const load = (file: string) => import(pathToFileURL(join(folder, file)).href) as Promise<Record<string, Migration>>;
  return (await Promise.all(files.map(load))).flatMap((exported) => Object.values(exported));
}

async function isCurrent(client: pg.Client, migrations: Migration[]): Promise<boolean> {
  const table = await client.query(`SELECT FROM pg_tables WHERE schemaname = 'tercet' AND tablename = 'migration'`);
  if (!table.rowCount) return false;
  const { rows } = await client.query<{ name: string }>('SELECT name FROM tercet.migration');
  const done = new Set(rows.map((row) => row.name));
  return migrations.every((migration) => done.has(new migration().name ?? migration.name));
}

async function runPending(connectionString: string, migrations: Migration[]): Promise<string[]> {
  const dataSource = await new DataSource({
    type: 'postgres',
    driver: pg,
    extra: { connectionString },
    installExtensions: false,
    schema: 'tercet',
    migrationsTableName: 'migration',
    migrations,
  }).initialize();
  try {
    return (await dataSource.runMigrations({ transaction: 'each' })).map((migration) => migration.name);
  } finally {
    await dataSource.destroy();
  }
}
