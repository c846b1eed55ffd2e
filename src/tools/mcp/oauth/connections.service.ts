import { Injectable } from '@nestjs/common';
import { type Caller, type Owner, ownerOf } from '../../../auth/index.js';
import { badInput, didYouMean, quoted, type Schema, TercetError } from '../../../platform/index.js';
import { Grants } from './grants.js';
import { OAuthServers } from './oauth-servers.js';
import { SignIns } from './sign-ins.js';

/** What users can see and do about the MCP servers to which they sign in. */
@Injectable()
export class ConnectionsService {
  constructor(
    private readonly servers: OAuthServers,
    private readonly grants: Grants,
    private readonly signIns: SignIns,
  ) {}

  list(caller: Caller): Promise<Schema.ServerConnection[]> {
    return Promise.all(this.servers.all.map(({ name }) => this.get(caller, name)));
  }

  async get(caller: Caller, server: string): Promise<Schema.ServerConnection> {
    const connected = (await this.grants.of(ownerOf(caller), server)) !== undefined;
    return { server, connected, signInUrl: connected ? null : await this.signIns.linkFor(ownerOf(caller), server) };
  }

  async completeSignIn(caller: Caller, url: string): Promise<Schema.ServerConnection> {
    const answer = URL.parse(url)?.searchParams;
    if (!answer?.has('state'))
      throw badInput('url must be the whole address that the user came back to, with its query.');
    return this.get(caller, (await this.signIns.complete(answer, caller)).server);
  }

  /** Whether the caller was connected. */
  disconnect(caller: Caller, server: string): Promise<boolean> {
    if (this.servers.find(server)) return this.remove(ownerOf(caller), server);
    const hint = didYouMean(
      server,
      this.servers.all.map(({ name }) => name),
    );
    throw new TercetError('NOT_FOUND', `There is no MCP server ${quoted(server)} to sign in to.${hint}`);
  }

  /** Of servers that are no longer in the config too. */
  async eraseAllOf(owner: Owner): Promise<void> {
    await this.remove(owner, null);
  }

  private async remove(owner: Owner, server: string | null): Promise<boolean> {
    // Links go first: a sign-in that is under way could otherwise store a grant afterwards.
    await this.signIns.cancel(owner, server);
    return this.grants.remove(owner, server);
  }
}
