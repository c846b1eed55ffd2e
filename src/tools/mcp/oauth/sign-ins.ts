import { randomBytes } from 'node:crypto';
import { Injectable, Logger } from '@nestjs/common';
import { type Caller, can, type Owner } from '../../../auth/index.js';
import { Database, messageOf, newId, Settings, storableText, TercetError } from '../../../platform/index.js';
import { ClientRegistrations } from './client-registrations.js';
import { Grants } from './grants.js';
import type { Grant, PendingGrant } from './oauth-client.js';
import { type OAuthServer, OAuthServers } from './oauth-servers.js';

export const SIGN_IN_ROUTE = 'v1/agent/sign-in';

const LINK_MS = 20 * 60_000;
/** A link is handed out again while it has this long left, so that polling adds no rows. */
const REUSE_MS = 15 * 60_000;

const COLUMNS = 'id, "tenantId", "userId", server, scope, secret';

interface Row extends Owner {
  /** The secret part of the link. */
  id: string;
  server: string;
  /** Needed besides the usual ones. */
  scope: string;
  /** A `PendingGrant`, from when the link is opened until the user comes back. */
  secret: Buffer | null;
}

/** The way from a sign-in link, by the authorization server, to a grant. Any process can take any step. */
@Injectable()
export class SignIns {
  private readonly logger = new Logger('Mcp');

  constructor(
    private readonly database: Database,
    private readonly servers: OAuthServers,
    private readonly registrations: ClientRegistrations,
    private readonly grants: Grants,
    private readonly settings: Settings,
  ) {}

  /** It leads to Tercet, so that making one never waits for another server. */
  async linkFor({ tenantId, userId }: Owner, server: string, scope = ''): Promise<string> {
    const [link] = await this.database.query<{ id: string }>(
      `WITH swept AS (
         DELETE FROM tercet.mcp_sign_in
         WHERE id IN (SELECT id FROM tercet.mcp_sign_in WHERE "expiresAt" < now() FOR UPDATE SKIP LOCKED)
       ), recent AS (
         SELECT id FROM tercet.mcp_sign_in
         WHERE ("tenantId", "userId", server, scope) = ($2, $3, $4, $5) AND "expiresAt" > now() + $6 * interval '1 ms'
       ), added AS (
         INSERT INTO tercet.mcp_sign_in (id, "tenantId", "userId", server, scope, "expiresAt")
         SELECT $1, $2, $3, $4, $5, now() + $7 * interval '1 ms' WHERE NOT EXISTS (SELECT FROM recent) RETURNING id
       )
       SELECT id FROM recent UNION ALL SELECT id FROM added LIMIT 1`,
      [randomSecret(), tenantId, userId, server, scope, REUSE_MS, LINK_MS],
    );
    return `${this.settings.publicUrl}/${SIGN_IN_ROUTE}/${link!.id}`;
  }

  /** Where a link leads. Opening it again leads to the same place, so a double click or a link preview does no harm. */
  async open(id: string): Promise<string> {
    const [row] = await this.database.query<Row>(
      `SELECT ${COLUMNS} FROM tercet.mcp_sign_in WHERE id = $1 AND "expiresAt" > now()`,
      [storableText(id)],
    );
    if (!row) throw spent();
    if (row.secret) return this.pendingIn(row).authorizationUrl;

    const state = randomSecret();
    const server = this.serverOf(row);
    const pending = await this.begin(server, row, state).catch((error: unknown) => this.fail(server, error));
    await this.database.query(
      'UPDATE tercet.mcp_sign_in SET state = $2, secret = $3 WHERE id = $1 AND secret IS NULL',
      [id, state, this.servers.encrypt(pending, row)],
    );
    return this.open(id);
  }

  /** `answer` is the query that the user came back with. Without a `caller`, whoever has it is taken to be the user. */
  async complete(answer: URLSearchParams, caller?: Caller): Promise<Owner & { server: string }> {
    const row = await this.spend(answer.get('state') ?? '');
    const [server, pending, code] = [this.serverOf(row), this.pendingIn(row), answer.get('code')];
    if (caller ? !can(caller, 'connection.use', row) : server.redirectUrl) {
      throw new TercetError('FORBIDDEN', 'This sign-in link was made for another user, so nothing was connected.');
    }
    if (!code)
      throw new TercetError('FORBIDDEN', `Access to ${server.name} was not granted, so nothing was connected.`);

    const { exchange, OAuthFailure } = await import('./oauth-client.js');
    const grant = await exchange(server, pending, code, answer.get('iss') ?? undefined).catch(
      async (error: unknown) => {
        if (error instanceof OAuthFailure && error.dead === 'client') {
          await this.registrations.forget(server.name, pending.client.client_id);
        }
        return this.fail(server, error);
      },
    );
    await this.keep(row, grant);
    return { tenantId: row.tenantId, userId: row.userId, server: row.server };
  }

  /** Ends a user's links to one server, or to all. */
  async cancel({ tenantId, userId }: Owner, server: string | null): Promise<void> {
    await this.database.query(
      'DELETE FROM tercet.mcp_sign_in WHERE "tenantId" = $1 AND "userId" = $2 AND server = coalesce($3, server)',
      [tenantId, userId, server],
    );
  }

  private async begin(server: OAuthServer, row: Row, state: string): Promise<PendingGrant> {
    const { begin, discover } = await import('./oauth-client.js');
    const granted = await this.grants.of(row, server.name);
    const { issuer, scope } = await discover(server, [granted?.scope, row.scope]);
    const redirectUri = server.redirectUrl ?? `${this.settings.publicUrl}/${SIGN_IN_ROUTE}/callback`;
    const client = await this.registrations.clientFor(server, issuer, redirectUri, scope);
    return begin({ issuer, client, redirectUri, scope }, state);
  }

  /** A state works once, whatever comes of it. After a failure, the link begins anew with another. */
  private async spend(state: string): Promise<Row> {
    const [row] = await this.database.query<Row>(
      `WITH found AS (SELECT ${COLUMNS} FROM tercet.mcp_sign_in WHERE state = $1 AND "expiresAt" > now() FOR UPDATE)
       UPDATE tercet.mcp_sign_in link SET state = NULL, secret = NULL FROM found WHERE link.id = found.id
       RETURNING found.*`,
      [storableText(state)],
    );
    if (!row) throw spent();
    return row;
  }

  /** Ends all the user's links to the server. If this one is gone, they were erased or disconnected meanwhile. */
  private async keep(row: Row, grant: Grant): Promise<void> {
    const kept = await this.database.query(
      `WITH used AS (
         DELETE FROM tercet.mcp_sign_in WHERE ("tenantId", "userId", server) = ($2, $3, $4) RETURNING id
       )
       INSERT INTO tercet.mcp_grant (id, "tenantId", "userId", server, secret)
       SELECT $5, $2, $3, $4, $6 FROM used WHERE used.id = $1
       ON CONFLICT ("tenantId", "userId", server) DO UPDATE SET id = $5, secret = $6, "lockedUntil" = NULL
       RETURNING id`,
      [row.id, row.tenantId, row.userId, row.server, newId(), this.servers.encrypt(grant, row)],
    );
    if (kept.length === 0) throw spent();
  }

  private serverOf(row: Row): OAuthServer {
    const server = this.servers.find(row.server);
    if (!server) throw spent();
    return server;
  }

  private pendingIn({ secret, ...row }: Row): PendingGrant {
    const pending = secret && this.servers.decrypt<PendingGrant>({ ...row, secret });
    if (!pending) throw spent();
    return pending;
  }

  private fail({ name }: OAuthServer, error: unknown): never {
    this.logger.warn(`A sign-in to the MCP server "${name}" failed: ${messageOf(error)}.`);
    throw new TercetError('UPSTREAM_FAILED', `Signing in to ${name} failed. Try the link again; the log says why.`);
  }
}

const randomSecret = () => randomBytes(32).toString('base64url');

const spent = () => new TercetError('NOT_FOUND', 'This sign-in link has expired or has been used. Ask for a new one.');
