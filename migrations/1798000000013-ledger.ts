import type { MigrationInterface, QueryRunner } from 'typeorm';

// No row here refers to another table: they outlive their sessions. An erased user's "userId" is the empty string.
export class Ledger1798000000013 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE tercet.spend (
        id uuid PRIMARY KEY,
        at timestamptz NOT NULL,
        "runId" uuid,
        "inputTokens" integer NOT NULL,
        "outputTokens" integer NOT NULL,
        "cachedInputTokens" integer NOT NULL,
        "reasoningTokens" integer NOT NULL,
        "audioMs" integer NOT NULL,
        estimated boolean NOT NULL,
        cost numeric,
        "tenantId" text NOT NULL,
        "userId" text NOT NULL,
        agent text NOT NULL,
        purpose text NOT NULL,
        model text NOT NULL,
        outcome text NOT NULL
      );
      CREATE TABLE tercet.new_spend (LIKE tercet.spend, PRIMARY KEY (id));
      CREATE INDEX spend_by_time ON tercet.spend (at);
      CREATE INDEX spend_of_user ON tercet.spend ("tenantId", "userId");
      CREATE INDEX new_spend_of_tenant ON tercet.new_spend ("tenantId");

      CREATE TABLE tercet.user_spend (
        day date NOT NULL,
        requests bigint NOT NULL,
        "estimatedRequests" bigint NOT NULL,
        "inputTokens" bigint NOT NULL,
        "outputTokens" bigint NOT NULL,
        "cachedInputTokens" bigint NOT NULL,
        "audioMs" bigint NOT NULL,
        cost numeric NOT NULL,
        "tenantId" text NOT NULL,
        "userId" text NOT NULL,
        agent text NOT NULL,
        model text NOT NULL,
        PRIMARY KEY ("tenantId", "userId", day, agent, model)
      );
      CREATE INDEX user_spend_by_day ON tercet.user_spend (day);

      CREATE TABLE tercet.tenant_spend (
        day date NOT NULL,
        tokens bigint NOT NULL,
        cost numeric NOT NULL,
        "tenantId" text NOT NULL,
        PRIMARY KEY ("tenantId", day)
      );

      CREATE TABLE tercet.erased_user (hash text PRIMARY KEY, at timestamptz NOT NULL);

      CREATE TABLE tercet.audit (
        id uuid PRIMARY KEY,
        at timestamptz NOT NULL,
        "runId" uuid,
        "toolCallId" uuid,
        "tenantId" text NOT NULL,
        "userId" text NOT NULL,
        actor text,
        "actorTenantId" text,
        action text NOT NULL,
        "toolName" text
      );
      CREATE INDEX audit_of_tenant ON tercet.audit ("tenantId", id);
      CREATE INDEX audit_of_user ON tercet.audit ("tenantId", "userId");
      CREATE INDEX audit_of_other_actor ON tercet.audit ("actorTenantId", actor)
        WHERE actor <> "userId" OR "actorTenantId" <> "tenantId";

      CREATE UNLOGGED TABLE tercet.rate_window (
        "windowEndsAt" timestamptz NOT NULL,
        uses integer NOT NULL,
        "tenantId" text NOT NULL,
        "userId" text NOT NULL,
        kind text NOT NULL,
        PRIMARY KEY ("tenantId", "userId", kind)
      );
      CREATE INDEX attachment_of_user ON tercet.attachment ("tenantId", "userId");
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP INDEX tercet.attachment_of_user;
      DROP TABLE tercet.rate_window, tercet.audit, tercet.erased_user, tercet.tenant_spend, tercet.user_spend,
        tercet.new_spend, tercet.spend;
    `);
  }
}
