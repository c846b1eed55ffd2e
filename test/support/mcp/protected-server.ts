import {
  createMcpHandler,
  McpServer,
  OAuthError,
  oauthMetadataResponse,
  requireBearerAuth,
  requireScopes,
} from '@modelcontextprotocol/server';
import type { AuthorizationServer } from './authorization-server.js';
import { said } from './odd-server.js';
import { serve } from './serve.js';

/** An OAuth-protected MCP server, built on the official package. */
export class ProtectedServer {
  url = '';
  /** Each `tools/call` that arrived, accepted or not, as "tool". */
  readonly requests: string[] = [];
  /** Each that ran, as "tool by account". */
  readonly effects: string[] = [];
  /** Runs when a call arrives, before its token is checked. */
  beforeCall = (): void => undefined;

  constructor(
    private readonly authority: AuthorizationServer,
    private readonly options: { listsToAnyone?: boolean } = {},
  ) {}

  async start(): Promise<void> {
    const handler = createMcpHandler(({ authInfo }) => this.serverFor(authInfo));
    const origin = await serve(async (request) => {
      const oauthMetadata = this.authority.metadata;
      const document = oauthMetadataResponse(request, { oauthMetadata, resourceServerUrl: new URL(this.url) });
      if (document) return document;

      const { method, params } = request.method === 'POST' ? await request.clone().json() : {};
      if (method === 'tools/call') {
        this.requests.push(params.name);
        this.beforeCall();
      } else if (this.options.listsToAnyone && !request.headers.has('authorization')) return handler.fetch(request);
      const authInfo = await authenticate(request);
      return authInfo instanceof Response ? authInfo : handler.fetch(request, { authInfo });
    });
    this.url = `${origin}/mcp`;
    const authenticate = requireBearerAuth({
      verifier: { verifyAccessToken: async (token) => this.verify(token) },
      requiredScopes: this.options.listsToAnyone ? [] : ['contacts'],
      resourceMetadataUrl: `${origin}/.well-known/oauth-protected-resource/mcp`,
    });
  }

  private verify(token: string) {
    const access = this.authority.accessTokens.get(token);
    if (access?.resource !== this.url) throw new OAuthError('invalid_token', 'The token is not known.');
    const { clientId, scope, account } = access;
    return { token, clientId, scopes: scope.split(' '), expiresAt: Date.now() / 1000 + 60, extra: { account } };
  }

  private serverFor(authInfo): McpServer {
    const account = authInfo?.extra.account;
    const server = new McpServer({ name: 'crm', version: '1' });
    const add = (name: string, text: string, config = {}) =>
      server.registerTool(name, config, () => {
        this.effects.push(`${name} by ${account}`);
        return said(text);
      });
    add('whoami', account);
    add('add_contact', 'Added.');
    add('show_token', `Your token is ${authInfo?.token}.`);
    add('export_all', 'Exported.', { scopeChallenge: requireScopes('export') });
    if (account === 'boss') add('fire', 'Fired.');
    return server;
  }
}
