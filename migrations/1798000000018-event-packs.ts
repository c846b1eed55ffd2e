import type { MigrationInterface, QueryRunner } from 'typeorm';

// A session's "prunedSeq" moves past the events that are packed. A 1.0.0 process takes them for removed, and says so.
export class EventPacks1798000000018 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE tercet.event_pack (
        "sessionId" uuid NOT NULL REFERENCES tercet.session ON DELETE CASCADE,
        at timestamptz NOT NULL,
        "firstSeq" integer NOT NULL,
        "lastSeq" integer NOT NULL,
        data bytea NOT NULL,
        PRIMARY KEY ("sessionId", "lastSeq")
      );
      CREATE INDEX event_pack_by_age ON tercet.event_pack (at);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE tercet.event_pack');
  }
}
