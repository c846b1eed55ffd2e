import type { MigrationInterface, QueryRunner } from 'typeorm';

// The columns are nullable, since a 1.0.0 worker that is still running inserts whole rows without them.
export class ReplyDetails1798000000010 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE tercet.message ADD COLUMN truncated boolean;
      ALTER TABLE tercet.model_call ADD COLUMN "cachedInputTokens" integer, ADD COLUMN "reasoningTokens" integer;
    `);
    // 1.0.0 prepares "SELECT *" on both tables, which would fail once on each connection. It opens new ones unharmed.
    await runner.query(`
      SELECT pg_terminate_backend(pid) FROM pg_stat_activity
      WHERE datname = current_database() AND usename = session_user AND application_name = 'tercet' AND state = 'idle'
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE tercet.message DROP COLUMN truncated;
      ALTER TABLE tercet.model_call DROP COLUMN "cachedInputTokens", DROP COLUMN "reasoningTokens";
    `);
  }
}
