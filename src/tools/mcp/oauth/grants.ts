import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, Logger } from '@nestjs/common';
import type { Owner } from '../../../auth/index.js';
import { Database, messageOf } from '../../../platform/index.js';
import { type Authorization, type Credentials, SignInRequired } from '../credentials.js';
import type { HeaderValues } from '../mcp-config.js';
import { ClientRegistrations } from './client-registrations.js';
import type { Grant } from './oauth-client.js';
import { OAuthServers } from './oauth-servers.js';

/** Longer than a request for tokens may take. It frees the lock of a process that died while it held it. */
const LOCK_MS = 30_000;
const POLL_MS = 100;

const COLUMNS = 'id, "tenantId", "userId", server, secret';

interface Row extends Owner {
  /** New at each sign-in. */
  id: string;
  server: string;
  secret: Buffer;
}

/** The tokens of the users who have signed in. They are read for each use, so every process sees a disconnect at once. */
@Injectable()
export class Grants {
  private readonly logger = new Logger('Mcp');

  constructor(
    private readonly database: Database,
    private readonly servers: OAuthServers,
    private readonly registrations: ClientRegistrations,
  ) {}

  async of({ tenantId, userId }: Owner, server: string): Promise<(Grant & { id: string }) | undefined> {
    const [row] = await this.database.query<Row>(
      `SELECT ${COLUMNS} FROM tercet.mcp_grant WHERE "tenantId" = $1 AND "userId" = $2 AND server = $3`,
      [tenantId, userId, server],
    );
    const grant = row && this.servers.decrypt<Grant>(row);
    return grant && { ...grant, id: row.id };
  }

  credentials(id: string, headers: () => Promise<HeaderValues>): Credentials {
    const authorization = async (refused?: Authorization) => ({
      token: await this.accessToken(id, refused?.token),
      headers: await headers(),
    });
    return {
      current: authorization,
      renew: authorization,
      discard: async ({ token }) => {
        const { row, grant } = await this.read(id);
        if (grant.accessToken === token) return this.drop(row);
        throw new Error('the token was replaced while it was in use');
      },
    };
  }

  /** Of one server, or of all. Returns whether there were any. */
  async remove({ tenantId, userId }: Owner, server: string | null): Promise<boolean> {
    const rows = await this.database.query<Row>(
      `DELETE FROM tercet.mcp_grant WHERE "tenantId" = $1 AND "userId" = $2 AND server = coalesce($3, server)
       RETURNING ${COLUMNS}`,
      [tenantId, userId, server],
    );
    await Promise.all(rows.map((row) => this.revoke(row)));
    return rows.length > 0;
  }

  private async accessToken(id: string, refused: string | undefined): Promise<string> {
    let stale = refused;
    for (;;) {
      const { row, grant } = await this.read(id);
      const { accessToken, refreshToken, refreshAt = Infinity } = grant;
      if (refreshToken && Date.now() >= refreshAt) stale ??= accessToken;
      if (accessToken !== stale) return accessToken;
      if (!refreshToken) return this.drop(row);
      if (await this.lock(row)) return this.refresh(row, grant, refreshToken);
      await sleep(POLL_MS);
    }
  }

  private async read(id: string): Promise<{ row: Row; grant: Grant }> {
    const [row] = await this.database.query<Row>(`SELECT ${COLUMNS} FROM tercet.mcp_grant WHERE id = $1`, [id]);
    const grant = row && this.servers.decrypt<Grant>(row);
    if (!grant) throw new SignInRequired();
    return { row, grant };
  }

  /**
   * A refresh token may work only once, and a second use may revoke the whole grant. The lock is a column and not a
   * transaction, which would hold a connection while the authorization server is slow.
   */
  private async lock({ id, secret }: Row): Promise<boolean> {
    const locked = await this.database.query(
      `UPDATE tercet.mcp_grant SET "lockedUntil" = now() + $3 * interval '1 ms'
       WHERE id = $1 AND secret = $2 AND coalesce("lockedUntil" < now(), true) RETURNING id`,
      [id, secret, LOCK_MS],
    );
    return locked.length > 0;
  }

  private async refresh(row: Row, grant: Grant, refreshToken: string): Promise<string> {
    const { OAuthFailure, refresh } = await import('./oauth-client.js');
    let renewed: Grant;
    try {
      renewed = await refresh(this.servers.find(row.server)!, grant, refreshToken);
    } catch (error) {
      const dead = error instanceof OAuthFailure && error.dead;
      if (dead === 'client') await this.registrations.forget(row.server, grant.client.client_id);
      if (dead) return this.drop(row);
      await this.unlock(row, row.secret);
      throw new Error(`a token could not be refreshed: ${messageOf(error)}`);
    }
    if (await this.unlock(row, this.servers.encrypt(renewed, row))) return renewed.accessToken;
    throw new SignInRequired();
  }

  /** False if the user has disconnected meanwhile. */
  private async unlock({ id, secret }: Row, next: Buffer): Promise<boolean> {
    const kept = await this.database.query(
      'UPDATE tercet.mcp_grant SET secret = $3, "lockedUntil" = NULL WHERE id = $1 AND secret = $2 RETURNING id',
      [id, secret, next],
    );
    return kept.length > 0;
  }

  private async drop({ id, secret }: Row): Promise<never> {
    await this.database.query('DELETE FROM tercet.mcp_grant WHERE id = $1 AND secret = $2', [id, secret]);
    throw new SignInRequired();
  }

  /** Tercet's copy is gone whatever the authorization server says. */
  private async revoke(row: Row): Promise<void> {
    const [server, grant] = [this.servers.find(row.server), this.servers.decrypt<Grant>(row)];
    if (!server || !grant) return;
    const { revoke } = await import('./oauth-client.js');
    await revoke(server, grant).catch((error: unknown) => {
      this.logger.warn(
        `A token for the MCP server "${server.name}" was deleted, but not revoked (${messageOf(error)}).`,
      );
    });
  }
}
