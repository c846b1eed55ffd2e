import { createHash, randomBytes } from 'node:crypto';
import { serve } from './serve.js';

interface Access {
  account: string;
  clientId: string;
  scope: string;
  resource: string;
}

const refuse = (error: string, status = 400) => Response.json({ error }, { status });

/** OAuth 2.1 as strictly as it comes: PKCE, resource indicators, and refresh tokens that work once. */
export class AuthorizationServer {
  issuer = '';
  expiresIn = 3600;
  readonly clients = new Map<string, { redirect_uris: string[]; client_secret: string }>();
  readonly accessTokens = new Map<string, Access>();
  readonly refreshTokens = new Map<string, Access>();
  /** Every code, token and secret that it has given out. */
  readonly secrets: string[] = [];
  /** The account of each refresh that was asked for, or "reused". */
  readonly refreshes: string[] = [];
  /** Awaited before a token request is answered. A response from it ends the request. */
  beforeToken: () => Response | undefined | Promise<Response | undefined> = () => undefined;
  private readonly codes = new Map<string, Access & { challenge: string; redirectUri: string }>();

  async start(): Promise<void> {
    this.issuer = await serve(async (request) => {
      const { pathname, searchParams } = new URL(request.url);
      if (pathname === '/.well-known/oauth-authorization-server') return Response.json(this.metadata);
      if (pathname === '/register') return this.register(await request.json());
      if (pathname === '/authorize') return this.authorize(searchParams);
      if (request.method !== 'POST') return new Response(null, { status: 404 });

      const [clientId, secret] = atob(request.headers.get('authorization')?.slice('Basic '.length) ?? '').split(':');
      if (!secret || this.clients.get(clientId)?.client_secret !== secret) return refuse('invalid_client', 401);
      const form = new URLSearchParams(await request.text());
      if (pathname === '/token') return (await this.beforeToken()) ?? this.token(clientId, form);
      this.revoke(this.refreshTokens.get(form.get('token'))?.account);
      return new Response();
    });
  }

  get metadata() {
    const { issuer } = this;
    return {
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
      registration_endpoint: `${issuer}/register`,
      revocation_endpoint: `${issuer}/revoke`,
      response_types_supported: ['code'],
      code_challenge_methods_supported: ['S256'],
      token_endpoint_auth_methods_supported: ['client_secret_basic'],
      authorization_response_iss_parameter_supported: true,
    };
  }

  revoke(account: string, kinds = [this.accessTokens, this.refreshTokens]): void {
    for (const tokens of kinds)
      for (const [token, access] of tokens) if (access.account === account) tokens.delete(token);
  }

  private register(metadata: { redirect_uris: string[]; application_type?: string }): Response {
    if (!metadata.application_type) return refuse('invalid_client_metadata');
    const client = { ...metadata, client_id: `client-${this.clients.size}`, client_secret: this.newSecret() };
    this.clients.set(client.client_id, client);
    return Response.json(client, { status: 201 });
  }

  /** Without an `account` it shows a form. The account "nobody" declines. */
  private authorize(query: URLSearchParams): Response {
    const { client_id: clientId, redirect_uri: redirectUri, account, ...asked } = Object.fromEntries(query);
    const known = this.clients.get(clientId)?.redirect_uris.includes(redirectUri);
    if (!known || asked.code_challenge_method !== 'S256' || !asked.resource) return refuse('invalid_request');
    if (!account) {
      const fields = [...query].map(([name, value]) => `<input type="hidden" name="${name}" value="${value}">`);
      const form = `<form>${fields.join('')}<label>Account <input name="account"></label><button>Allow</button></form>`;
      return new Response(form, { headers: { 'content-type': 'text/html' } });
    }
    const code = this.newSecret();
    const { scope, resource, code_challenge: challenge, state } = asked;
    this.codes.set(code, { account, clientId, scope, resource, challenge, redirectUri });
    const answer = { ...(account === 'nobody' ? { error: 'access_denied' } : { code }), state, iss: this.issuer };
    return Response.redirect(`${redirectUri}?${new URLSearchParams(answer)}`);
  }

  private token(clientId: string, form: URLSearchParams): Response {
    const isRefresh = form.get('grant_type') === 'refresh_token';
    const [store, key] = isRefresh ? [this.refreshTokens, form.get('refresh_token')] : [this.codes, form.get('code')];
    const access = store.get(key);
    store.delete(key);
    if (isRefresh) this.refreshes.push(access?.account ?? 'reused');
    if (access?.clientId !== clientId || access.resource !== form.get('resource')) return refuse('invalid_grant');
    const challenge = createHash('sha256')
      .update(form.get('code_verifier') ?? '')
      .digest('base64url');
    const proven = access.challenge === challenge && access.redirectUri === form.get('redirect_uri');
    if (!isRefresh && !proven) return refuse('invalid_grant');

    const tokens = { access_token: this.newSecret(), refresh_token: this.newSecret() };
    this.accessTokens.set(tokens.access_token, access);
    this.refreshTokens.set(tokens.refresh_token, access);
    return Response.json({ ...tokens, token_type: 'Bearer', expires_in: this.expiresIn, scope: access.scope });
  }

  private newSecret(): string {
    this.secrets.push(randomBytes(16).toString('hex'));
    return this.secrets.at(-1);
  }
}

/** Does what a browser would with a sign-in link, and returns the address that it is sent back to. */
export async function authorize(link: string, account: string): Promise<string> {
  const next = async (url: string) => {
    const response = await fetch(url, { redirect: 'manual' });
    if (response.status !== 302) throw new Error(`${response.status} from ${url}: ${await response.text()}`);
    return response.headers.get('location');
  };
  return next(`${await next(link)}&account=${account}`);
}
