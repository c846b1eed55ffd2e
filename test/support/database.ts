import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { atFileEnd } from './clean-up.js';

export interface TestDatabase {
  url: string;
  name: string;
  sql<Row = pg.QueryResultRow>(this: void, text: string, values?: unknown[]): Promise<Row[]>;
}

/** An empty database in the test run's Postgres, dropped when the test file ends. */
export async function createDatabase(): Promise<TestDatabase> {
  const name = `test_${randomBytes(6).toString('hex')}`;
  await administer(`CREATE DATABASE ${name}`);
  atFileEnd(() => administer(`DROP DATABASE ${name} WITH (FORCE)`));
  return databaseAt(process.env.TEST_POSTGRES_URL!.replace('/postgres?', `/${name}?`));
}

export function databaseAt(url: string): TestDatabase {
  const pool = new pg.Pool({ connectionString: url, max: 4, application_name: 'test' }).on('error', () => undefined);
  atFileEnd(() => pool.end());
  return {
    url,
    name: new URL(url).pathname.slice(1),
    sql: async (text, values) => (await pool.query(text, values)).rows,
  };
}

async function administer(statement: string): Promise<void> {
  const client = new pg.Client(process.env.TEST_POSTGRES_URL);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}
