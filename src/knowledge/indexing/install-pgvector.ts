import { ConfigError, type Database, isDatabaseFault, messageOf, type Sql } from '../../platform/index.js';

const FIND = `
  SELECT extnamespace::regnamespace::text AS schema, string_to_array(extversion, '.')::integer[] >= '{0,7}' AS "isRecent"
  FROM pg_extension WHERE extname = 'vector'`;

async function find(sql: Sql): Promise<{ schema: string; isRecent: boolean } | undefined> {
  return (await sql.query<{ schema: string; isRecent: boolean }>(FIND))[0];
}

/** Returns the schema that it is in. No table has a column of its types, so the migrations run without it. */
export async function installPgvector(database: Database): Promise<string> {
  const install = async (transaction: Sql) => {
    await transaction.query(`SELECT pg_advisory_xact_lock(hashtextextended('tercet:pgvector', 0))`);
    await transaction.query('CREATE EXTENSION IF NOT EXISTS vector');
    return (await find(transaction))!;
  };
  const explain = (error: unknown) => {
    if (isDatabaseFault(error)) throw error;
    throw new ConfigError([
      `embeddings needs pgvector in Postgres: ${messageOf(error)}. Install it and run CREATE EXTENSION vector, or take embeddings out of the config.`,
    ]);
  };
  const { schema, isRecent } = (await find(database)) ?? (await database.transaction(install).catch(explain));
  if (!isRecent) throw new ConfigError(['embeddings needs pgvector 0.7 or later. Run ALTER EXTENSION vector UPDATE.']);
  return schema;
}
