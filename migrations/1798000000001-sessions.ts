import type { MigrationInterface, QueryRunner } from 'typeorm';

// JSON is kept as `json`, not `jsonb`: keys keep their order, so a stored turn reaches the model as the same bytes.
export class Sessions1798000000001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE tercet.session (
        id uuid PRIMARY KEY,
        "createdAt" timestamptz NOT NULL,
        "updatedAt" timestamptz NOT NULL,
        "oldestEventAt" timestamptz,
        turns integer NOT NULL,
        "lastSeq" integer NOT NULL,
        "prunedSeq" integer NOT NULL DEFAULT 0,
        queue uuid[] NOT NULL,
        "tenantId" text NOT NULL,
        "userId" text NOT NULL,
        "threadId" text,
        title text NOT NULL,
        "timeZone" text NOT NULL,
        locale text NOT NULL
      ) WITH (fillfactor = 80);
      CREATE INDEX session_by_owner ON tercet.session ("tenantId", "userId", "updatedAt", id);
      CREATE INDEX session_by_oldest_event ON tercet.session ("oldestEventAt") WHERE "oldestEventAt" IS NOT NULL;

      CREATE TABLE tercet.run (
        id uuid PRIMARY KEY,
        "sessionId" uuid NOT NULL REFERENCES tercet.session ON DELETE CASCADE,
        "createdAt" timestamptz NOT NULL,
        "sentAt" timestamptz NOT NULL,
        "queuedAt" timestamptz NOT NULL,
        "leaseUntil" timestamptz,
        "pauseEndsAt" timestamptz,
        "stageStartedAt" timestamptz,
        "retriedAt" timestamptz,
        "finishedAt" timestamptz,
        "openMessageId" uuid,
        "answerId" uuid,
        turn integer NOT NULL,
        epoch integer NOT NULL DEFAULT 0,
        revision integer NOT NULL DEFAULT 0,
        "expiredLeases" integer NOT NULL DEFAULT 0,
        "firstSeq" integer NOT NULL,
        "lastSeq" integer NOT NULL,
        "workedMs" integer NOT NULL DEFAULT 0,
        "budgetFrom" integer NOT NULL DEFAULT 0,
        status text NOT NULL DEFAULT 'QUEUED',
        stage text NOT NULL DEFAULT 'intent',
        "tenantId" text NOT NULL,
        "userId" text NOT NULL,
        "requestId" text,
        "traceParent" text,
        "timeZone" text NOT NULL,
        locale text NOT NULL,
        caller json NOT NULL,
        context json,
        "clientTools" json,
        error json,
        UNIQUE ("sessionId", turn)
      );
      CREATE UNIQUE INDEX run_by_request ON tercet.run ("tenantId", "userId", "requestId") WHERE "requestId" IS NOT NULL;
      CREATE INDEX run_at_work ON tercet.run ("queuedAt") WHERE status IN ('QUEUED', 'RUNNING');
      CREATE INDEX run_paused ON tercet.run ("pauseEndsAt") WHERE "pauseEndsAt" IS NOT NULL;

      CREATE TABLE tercet.message (
        id uuid PRIMARY KEY,
        "sessionId" uuid NOT NULL,
        "runId" uuid NOT NULL,
        "createdAt" timestamptz NOT NULL,
        turn integer NOT NULL,
        position integer NOT NULL,
        shown boolean NOT NULL,
        role text NOT NULL,
        stage text,
        text text NOT NULL,
        notes text,
        "attachmentIds" uuid[],
        controls json,
        replay json,
        UNIQUE ("sessionId", turn, position),
        FOREIGN KEY ("sessionId", turn) REFERENCES tercet.run ("sessionId", turn) ON DELETE CASCADE
      );

      CREATE TABLE tercet.tool_call (
        id uuid PRIMARY KEY,
        "sessionId" uuid NOT NULL,
        "runId" uuid NOT NULL,
        "messageId" uuid NOT NULL,
        "approvalId" uuid,
        "startedAt" timestamptz,
        "finishedAt" timestamptz,
        turn integer NOT NULL,
        position integer NOT NULL,
        index integer NOT NULL,
        idempotent boolean NOT NULL,
        "needsApproval" boolean NOT NULL,
        name text NOT NULL,
        effect text,
        status text NOT NULL,
        args json NOT NULL,
        "proposedArgs" json,
        "clientAnswer" json,
        card json,
        payload json,
        pressed text[] NOT NULL,
        "pressEndsAt" timestamptz,
        UNIQUE ("sessionId", turn, position),
        FOREIGN KEY ("sessionId", turn) REFERENCES tercet.run ("sessionId", turn) ON DELETE CASCADE
      );

      CREATE TABLE tercet.approval (
        id uuid PRIMARY KEY,
        "sessionId" uuid NOT NULL,
        "runId" uuid NOT NULL REFERENCES tercet.run ON DELETE CASCADE,
        "toolCallId" uuid NOT NULL,
        "createdAt" timestamptz NOT NULL,
        "expiresAt" timestamptz NOT NULL,
        "decidedAt" timestamptz,
        position integer NOT NULL,
        pause integer NOT NULL,
        status text NOT NULL,
        "tenantId" text NOT NULL,
        "userId" text NOT NULL,
        preview json NOT NULL,
        "inputSchema" json NOT NULL,
        "editedArgs" json,
        reason text,
        decider json,
        UNIQUE ("runId", position)
      );
      CREATE INDEX approval_pending ON tercet.approval ("tenantId", "userId", id) WHERE status = 'PENDING';

      CREATE TABLE tercet.todo (
        "runId" uuid NOT NULL REFERENCES tercet.run ON DELETE CASCADE,
        position integer NOT NULL,
        title text NOT NULL,
        status text NOT NULL,
        PRIMARY KEY ("runId", position)
      );

      CREATE TABLE tercet.model_call (
        "runId" uuid NOT NULL REFERENCES tercet.run ON DELETE CASCADE,
        "startedAt" timestamptz NOT NULL,
        position integer NOT NULL,
        "durationMs" integer NOT NULL,
        "firstTokenMs" integer,
        "inputTokens" integer,
        "outputTokens" integer,
        stage text NOT NULL,
        model text NOT NULL,
        PRIMARY KEY ("runId", position)
      );

      CREATE TABLE tercet.event (
        "sessionId" uuid NOT NULL REFERENCES tercet.session ON DELETE CASCADE,
        "runId" uuid NOT NULL,
        at timestamptz NOT NULL,
        seq integer NOT NULL,
        body json NOT NULL,
        PRIMARY KEY ("sessionId", seq)
      );

      CREATE UNLOGGED TABLE tercet.rate_limit (
        "tenantId" text NOT NULL,
        "userId" text NOT NULL,
        "windowEndsAt" timestamptz NOT NULL,
        runs integer NOT NULL,
        PRIMARY KEY ("tenantId", "userId")
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE tercet.rate_limit, tercet.event, tercet.model_call, tercet.todo, tercet.approval, tercet.tool_call,
        tercet.message, tercet.run, tercet.session
    `);
  }
}
