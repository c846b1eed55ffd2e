import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Tasks1798000000015 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE tercet.session ADD COLUMN "hasNews" boolean NOT NULL DEFAULT false;
      ALTER TABLE tercet.run ADD COLUMN "outputSchema" json, ADD COLUMN output json;
      CREATE INDEX run_open_task ON tercet.run ("tenantId", "userId", id)
        WHERE trigger = 'TASK' AND "parentId" IS NOT NULL AND "finishedAt" IS NULL;
      ALTER TABLE tercet.tool_call ADD COLUMN "runsAs" text, ADD COLUMN progress json;

      CREATE TABLE tercet.callback (
        "runId" uuid PRIMARY KEY REFERENCES tercet.run ON DELETE CASCADE,
        answered boolean NOT NULL DEFAULT false,
        token text NOT NULL UNIQUE,
        answer json
      );

      CREATE TABLE tercet.schedule (
        id uuid PRIMARY KEY,
        "sessionId" uuid NOT NULL REFERENCES tercet.session ON DELETE CASCADE,
        "createdAt" timestamptz NOT NULL,
        at timestamptz,
        "nextAt" timestamptz,
        "dueAt" timestamptz,
        "lastRunId" uuid,
        "recentRunIds" uuid[] NOT NULL DEFAULT '{}',
        "failedStarts" integer NOT NULL DEFAULT 0,
        "tenantId" text NOT NULL,
        "userId" text NOT NULL,
        "requestId" text,
        caller json NOT NULL,
        agent text NOT NULL,
        text text NOT NULL,
        cron text,
        "timeZone" text NOT NULL,
        status text NOT NULL,
        "pausedReason" text,
        UNIQUE ("tenantId", "userId", "requestId")
      );
      CREATE INDEX schedule_of_session ON tercet.schedule ("sessionId");
      CREATE INDEX schedule_due ON tercet.schedule ("dueAt") WHERE "dueAt" IS NOT NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE tercet.schedule, tercet.callback;
      ALTER TABLE tercet.tool_call DROP COLUMN "runsAs", DROP COLUMN progress;
      DROP INDEX tercet.run_open_task;
      ALTER TABLE tercet.run DROP COLUMN "outputSchema", DROP COLUMN output;
      ALTER TABLE tercet.session DROP COLUMN "hasNews";
    `);
  }
}
