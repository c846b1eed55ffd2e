import type { MigrationInterface, QueryRunner } from 'typeorm';

// The columns are nullable, since a 1.0.0 worker that is still running inserts whole rows without them.
export class ReplyDetails1798000000010 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE tercet.message ADD COLUMN truncated boolean;
      ALTER TABLE tercet.model_call ADD COLUMN "cachedInputTokens" integer, ADD COLUMN "reasoningTokens" integer;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE tercet.message DROP COLUMN truncated;
      ALTER TABLE tercet.model_call DROP COLUMN "cachedInputTokens", DROP COLUMN "reasoningTokens";
    `);
  }
}
