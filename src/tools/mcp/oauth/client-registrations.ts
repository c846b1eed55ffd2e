import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/index.js';
import type { Issuer, OAuthClient } from './oauth-client.js';
import { type OAuthServer, OAuthServers } from './oauth-servers.js';

/**
 * How authorization servers know this Tercet. The sign-ins of an hour share one registration. It is not used for longer,
 * since a server that has forgotten a client tells only the user's browser, and nobody could then sign in again.
 */
@Injectable()
export class ClientRegistrations {
  constructor(
    private readonly database: Database,
    private readonly servers: OAuthServers,
  ) {}

  async clientFor(server: OAuthServer, issuer: Issuer, redirectUri: string, scope = ''): Promise<OAuthClient> {
    if (server.clientId) return { client_id: server.clientId };

    // A client may ask only for the redirect and the scopes that it registered.
    const key = [server.name, issuer.metadata.issuer, redirectUri, scope];
    const [row] = await this.database.query<{ server: string; secret: Buffer }>(
      `SELECT server, secret FROM tercet.mcp_client
       WHERE (server, issuer, "redirectUri", scope) = ($1, $2, $3, $4) AND "registeredAt" > now() - interval '1 hour'`,
      key,
    );
    const known = row && this.servers.decrypt<OAuthClient>(row);
    if (known && (known.client_secret_expires_at || Infinity) * 1000 > Date.now()) return known;

    // If two processes register at once, both clients work: a grant keeps the one that it was given to.
    const { register } = await import('./oauth-client.js');
    const client = await register(issuer, redirectUri, scope || undefined);
    await this.database.query(
      `INSERT INTO tercet.mcp_client (server, issuer, "redirectUri", scope, "clientId", secret)
       VALUES ($1, $2, $3, $4, $5, $6)
       ON CONFLICT (server, issuer, "redirectUri", scope) DO UPDATE SET "clientId" = $5, secret = $6, "registeredAt" = now()`,
      [...key, client.client_id, this.servers.encrypt(client, { server: server.name })],
    );
    return client;
  }

  /** For a client that the authorization server no longer knows. The next sign-in registers anew. */
  async forget(server: string, clientId: string): Promise<void> {
    await this.database.query('DELETE FROM tercet.mcp_client WHERE server = $1 AND "clientId" = $2', [
      server,
      clientId,
    ]);
  }
}
