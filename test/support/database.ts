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
  const url = process.env.TEST_POSTGRES_URL!.replace('/postgres?', `/${name}?`);
  const pool = new pg.Pool({ connectionString: url, max: 4, application_name: 'test' }).on('error', () => undefined);
  atFileEnd(async () => {
    await pool.end();
    await administer(`DROP DATABASE ${name} WITH (FORCE)`);
  });
  return { url, name, sql: async (text, values) => (await pool.query(text, values)).rows };
}

async function administer(statement: string): Promise<void> {
  const client = new pg.Client(process.env.TEST_POSTGRES_URL);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}
