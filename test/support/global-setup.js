import { startThrowawayPostgres } from '../../dist/platform/private-postgres/index.js';

const USERS_OWN = /^(?:TERCET_|OPENAI_|ANTHROPIC_|AWS_|S3_|OTEL_|PG|DATABASE_URL$|REDIS_URL$|HOST$|PORT$)/;

/** One Postgres for the whole run. Workers inherit this environment, with the user's own settings taken out. */
export default async function globalSetup() {
  for (const name of Object.keys(process.env)) if (USERS_OWN.test(name)) delete process.env[name];
  const postgres = await startThrowawayPostgres();
  process.env.TEST_POSTGRES_URL = postgres.url;
  process.env.TEST_SCRATCH_DIR = postgres.scratchDir;
  globalThis.testPostgres = postgres;
}
