import { randomBytes } from 'node:crypto';
import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Storage1798000000003 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE tercet.blob (
        id uuid PRIMARY KEY,
        bucket text NOT NULL,
        path text NOT NULL,
        "mimeType" text NOT NULL,
        size integer NOT NULL,
        sha256 text NOT NULL,
        "sessionId" uuid REFERENCES tercet.session ON DELETE SET NULL,
        "eraseAt" timestamptz NOT NULL,
        erasing boolean NOT NULL DEFAULT false
      );
      CREATE INDEX blob_of_session ON tercet.blob ("sessionId") WHERE "sessionId" IS NOT NULL;
      CREATE INDEX blob_to_erase ON tercet.blob ("eraseAt") WHERE "sessionId" IS NULL;

      CREATE TABLE tercet.attachment (
        id uuid PRIMARY KEY REFERENCES tercet.blob ON DELETE CASCADE,
        "tenantId" text NOT NULL,
        "userId" text NOT NULL
      );

      CREATE TABLE tercet.url_key (secret bytea NOT NULL);
    `);
    await runner.query('INSERT INTO tercet.url_key VALUES ($1)', [randomBytes(32)]);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE tercet.url_key, tercet.attachment, tercet.blob');
  }
}
