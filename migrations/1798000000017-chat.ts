import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Chat1798000000017 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE tercet.session ADD COLUMN "titledBy" text;
      ALTER TABLE tercet.run ADD COLUMN replaces json, ADD COLUMN "replacedBy" uuid,
        ADD COLUMN rating text, ADD COLUMN "ratingComment" text, ADD COLUMN "cancelledBy" text;
      CREATE INDEX run_hidden ON tercet.run ("sessionId", turn) WHERE "replacedBy" IS NOT NULL;
      CREATE INDEX run_rated ON tercet.run (rating, id) WHERE rating IS NOT NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE tercet.run DROP COLUMN replaces, DROP COLUMN "replacedBy",
        DROP COLUMN rating, DROP COLUMN "ratingComment", DROP COLUMN "cancelledBy";
      ALTER TABLE tercet.session DROP COLUMN "titledBy";
    `);
  }
}
