import type { MigrationInterface, QueryRunner } from 'typeorm';

export class McpOauth1798000000011 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // Each "secret" is encrypted with TERCET_ENCRYPTION_KEY.
    await runner.query(`
      CREATE TABLE tercet.mcp_grant (
        id uuid PRIMARY KEY,
        "tenantId" text NOT NULL,
        "userId" text NOT NULL,
        server text NOT NULL,
        secret bytea NOT NULL,
        "lockedUntil" timestamptz,
        UNIQUE ("tenantId", "userId", server)
      );

      CREATE TABLE tercet.mcp_sign_in (
        id text PRIMARY KEY,
        "tenantId" text NOT NULL,
        "userId" text NOT NULL,
        server text NOT NULL,
        scope text NOT NULL,
        state text UNIQUE,
        secret bytea,
        "expiresAt" timestamptz NOT NULL
      );
      CREATE INDEX mcp_sign_in_of_user ON tercet.mcp_sign_in ("tenantId", "userId", server);
      CREATE INDEX mcp_sign_in_by_expiry ON tercet.mcp_sign_in ("expiresAt");

      CREATE TABLE tercet.mcp_client (
        server text NOT NULL,
        issuer text NOT NULL,
        "redirectUri" text NOT NULL,
        scope text NOT NULL,
        "clientId" text NOT NULL,
        secret bytea NOT NULL,
        "registeredAt" timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (server, issuer, "redirectUri", scope)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE tercet.mcp_client, tercet.mcp_sign_in, tercet.mcp_grant');
  }
}
