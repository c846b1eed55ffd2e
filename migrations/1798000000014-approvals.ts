import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Approvals1798000000014 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // A 1.0.0 worker that is still running inserts whole calls and approvals, so their new columns must allow null.
    await runner.query(`
      ALTER TABLE tercet.session ADD COLUMN untrusted text[] NOT NULL DEFAULT '{}';
      ALTER TABLE tercet.run ADD COLUMN untrusted text[] NOT NULL DEFAULT '{}';
      ALTER TABLE tercet.tool_call
        ADD COLUMN rule json, ADD COLUMN untrusted boolean, ADD COLUMN "allowanceId" uuid, ADD COLUMN "taskId" uuid;
      ALTER TABLE tercet.approval ADD COLUMN rule json, ADD COLUMN "afterUntrusted" text[];
      CREATE INDEX approval_by_others ON tercet.approval ("tenantId", status, id) WHERE rule -> 'approvers' IS NOT NULL;

      CREATE TABLE tercet.standing_approval (
        id uuid NOT NULL UNIQUE,
        "createdAt" timestamptz NOT NULL DEFAULT now(),
        "expiresAt" timestamptz,
        "maxCalls" integer,
        "callsUsed" integer NOT NULL DEFAULT 0,
        "maxAmount" numeric,
        "amountUsed" numeric NOT NULL DEFAULT 0,
        "tenantId" text NOT NULL,
        "userId" text NOT NULL,
        "toolName" text NOT NULL,
        PRIMARY KEY ("tenantId", "userId", "toolName")
      );

      ALTER TABLE tercet.outbox
        ALTER COLUMN "dueAt" DROP NOT NULL,
        ADD COLUMN receiver text NOT NULL DEFAULT 'children.changed',
        ADD COLUMN "createdAt" timestamptz NOT NULL DEFAULT now(),
        ADD COLUMN "triedSince" timestamptz NOT NULL DEFAULT now(),
        ADD COLUMN error text;
      CREATE INDEX outbox_by_receiver ON tercet.outbox (receiver, "dueAt");
      CREATE INDEX outbox_failed ON tercet.outbox (id) WHERE error IS NOT NULL;
    `);
    // What earlier releases read from files and MCP servers is in those sessions' histories still.
    await runner.query(`
      UPDATE tercet.session SET untrusted = read.names FROM (
        SELECT "sessionId", array_agg(DISTINCT name) AS names FROM tercet.tool_call
        WHERE "startedAt" IS NOT NULL AND (name IN ('read_file', 'edit_file') OR strpos(name, '__') > 0) GROUP BY 1
      ) read WHERE session.id = read."sessionId"
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DELETE FROM tercet.outbox WHERE receiver <> 'children.changed';
      ALTER TABLE tercet.outbox ALTER COLUMN "dueAt" SET NOT NULL,
        DROP COLUMN receiver, DROP COLUMN "createdAt", DROP COLUMN "triedSince", DROP COLUMN error;
      DROP TABLE tercet.standing_approval;
      ALTER TABLE tercet.approval DROP COLUMN rule, DROP COLUMN "afterUntrusted";
      ALTER TABLE tercet.tool_call DROP COLUMN rule, DROP COLUMN untrusted, DROP COLUMN "allowanceId", DROP COLUMN "taskId";
      ALTER TABLE tercet.run DROP COLUMN untrusted;
      ALTER TABLE tercet.session DROP COLUMN untrusted;
    `);
  }
}
