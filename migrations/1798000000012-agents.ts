import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Agents1798000000012 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // A 1.0.0 worker that is still running inserts whole approvals, so their new column must allow null.
    await runner.query(`
      ALTER TABLE tercet.session
        ADD COLUMN agent text NOT NULL DEFAULT 'default',
        ADD COLUMN "parentId" uuid REFERENCES tercet.session ON DELETE CASCADE;
      CREATE INDEX session_by_parent ON tercet.session ("parentId") WHERE "parentId" IS NOT NULL;

      ALTER TABLE tercet.run
        ADD COLUMN agent text NOT NULL DEFAULT 'default',
        ADD COLUMN trigger text NOT NULL DEFAULT 'MESSAGE',
        ADD COLUMN "parentId" uuid,
        ADD COLUMN "parentCallId" uuid,
        ADD COLUMN lineage json,
        ADD COLUMN "childUsage" json;
      CREATE UNIQUE INDEX run_by_parent_call ON tercet.run ("parentCallId") WHERE "parentCallId" IS NOT NULL;

      ALTER TABLE tercet.approval ADD COLUMN delegated json;

      CREATE TABLE tercet.outbox (
        id uuid PRIMARY KEY,
        "dueAt" timestamptz NOT NULL DEFAULT now() + interval '1 second',
        attempts integer NOT NULL DEFAULT 0,
        type text NOT NULL,
        data json NOT NULL
      );
      CREATE INDEX outbox_due ON tercet.outbox ("dueAt");

      CREATE TABLE tercet.agent_host (
        "processId" uuid NOT NULL,
        "startedAt" timestamptz NOT NULL DEFAULT now(),
        "seenAt" timestamptz NOT NULL DEFAULT now(),
        "isWorker" boolean NOT NULL,
        agent text NOT NULL,
        name text NOT NULL,
        fingerprints json NOT NULL,
        PRIMARY KEY (agent, "processId")
      );
    `);
    // 1.0.0 prepares "SELECT *" on these tables, which would fail once on each connection. It opens new ones unharmed.
    await runner.query(`
      SELECT pg_terminate_backend(pid) FROM pg_stat_activity
      WHERE datname = current_database() AND usename = session_user AND application_name = 'tercet' AND state = 'idle'
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE tercet.agent_host, tercet.outbox;
      ALTER TABLE tercet.approval DROP COLUMN delegated;
      ALTER TABLE tercet.run DROP COLUMN agent, DROP COLUMN trigger, DROP COLUMN "parentId",
        DROP COLUMN "parentCallId", DROP COLUMN lineage, DROP COLUMN "childUsage";
      ALTER TABLE tercet.session DROP COLUMN agent, DROP COLUMN "parentId";
    `);
  }
}
