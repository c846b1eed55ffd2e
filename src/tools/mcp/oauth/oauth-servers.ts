import { Inject, Injectable, Logger } from '@nestjs/common';
import type { Owner } from '../../../auth/index.js';
import { ConfigError, Settings } from '../../../platform/index.js';
import { MCP_SERVERS, type McpOAuthConfig, type McpServerConfig } from '../mcp-config.js';
import { Cipher } from './cipher.js';

export interface OAuthServer extends McpOAuthConfig {
  name: string;
  url: string;
}

/** Whose a secret is. One of Tercet's own has no user. */
type Holder = Partial<Owner> & { server: string };

/** The MCP servers to which users sign in, and the encryption of what is stored for them. */
@Injectable()
export class OAuthServers {
  readonly all: OAuthServer[];
  private readonly cipher: Cipher;

  constructor(@Inject(MCP_SERVERS) configs: Record<string, McpServerConfig>, { encryptionKey, auth }: Settings) {
    this.all = Object.entries(configs).flatMap(([name, config]) =>
      'url' in config && config.oauth ? [{ name, url: config.url, ...(config.oauth !== true && config.oauth) }] : [],
    );
    if (this.all[0] && !encryptionKey) {
      throw new ConfigError([
        `TERCET_ENCRYPTION_KEY is not set. It protects the users' tokens for the MCP server "${this.all[0].name}"; ` +
          '`openssl rand -hex 32` makes one.',
      ]);
    }
    for (const { name } of this.all.filter(({ redirectUrl }) => !redirectUrl && auth.mode !== 'local')) {
      new Logger('Mcp').warn(
        `A sign-in link for the MCP server "${name}" works for whoever opens it. Set oauth.redirectUrl to bind it to its user.`,
      );
    }
    this.cipher = new Cipher(encryptionKey ?? '');
  }

  find(name: string): OAuthServer | undefined {
    return this.all.find((server) => server.name === name);
  }

  encrypt(value: object, holder: Holder): Buffer {
    return this.cipher.encrypt(value, this.contextOf(holder));
  }

  /** Undefined after a change of the key, or of the server's address: its tokens must not go to the new one. */
  decrypt<T>(row: Holder & { secret: Buffer }): T | undefined {
    return this.cipher.decrypt(row.secret, this.contextOf(row));
  }

  private contextOf({ server, tenantId = '', userId = '' }: Holder): string[] {
    return [server, this.find(server)?.url ?? '', tenantId, userId];
  }
}
