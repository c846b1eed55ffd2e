import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Calendar1798000000002 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE tercet.calendar_event (
        id uuid PRIMARY KEY,
        "tenantId" text NOT NULL,
        "userId" text NOT NULL,
        title text NOT NULL,
        "startAt" timestamptz NOT NULL,
        "endAt" timestamptz NOT NULL,
        "timeZone" text NOT NULL,
        "allDay" boolean NOT NULL,
        location text,
        description text,
        series jsonb,
        history jsonb NOT NULL DEFAULT '[]',
        "updatedAt" timestamptz NOT NULL DEFAULT now(),
        "deletedAt" timestamptz,
        CHECK ("endAt" > "startAt")
      );
      CREATE INDEX calendar_event_by_owner ON tercet.calendar_event ("tenantId", "userId", "startAt");
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE tercet.calendar_event');
  }
}
