import {
  assertSecureTokenEndpoint,
  type AuthorizationServerMetadata,
  checkResourceAllowed,
  computeScopeUnion,
  discoverOAuthServerInfo,
  exchangeAuthorization,
  extractWWWAuthenticateParams,
  type OAuthClientInformationMixed,
  OAuthError,
  type OAuthTokens,
  refreshAuthorization,
  registerClient,
  resolveClientMetadata,
  selectClientAuthMethod,
  startAuthorization,
} from '@modelcontextprotocol/client';
import { beginningOf, outboundFetch, whyUnreachable } from '../../../platform/index.js';
import type { OAuthServer } from './oauth-servers.js';

// The steps of the official client, one by one. Its `auth()` runs them all in one process and for one user.

const REQUEST_MS = 15_000;
const REVOKE_MS = 3000;

export type OAuthClient = OAuthClientInformationMixed;

/** An authorization server, and the MCP server that its tokens are for. */
export interface Issuer {
  metadata: AuthorizationServerMetadata;
  resource: string;
}

/** A sign-in that has begun. */
export interface PendingGrant {
  issuer: Issuer;
  client: OAuthClient;
  redirectUri: string;
  scope: string | undefined;
  codeVerifier: string;
  authorizationUrl: string;
}

export interface Grant extends Pick<PendingGrant, 'issuer' | 'client' | 'scope'> {
  accessToken: string;
  refreshToken: string | undefined;
  /** In epoch milliseconds, a little before the access token expires. */
  refreshAt: number | undefined;
}

/** Its message is safe to log: an authorization server's own words may quote a token. */
export class OAuthFailure extends Error {
  constructor(
    message: string,
    /** What the authorization server will never accept again. */
    readonly dead?: 'grant' | 'client',
  ) {
    super(message);
  }
}

const fetchFn = (url: string | URL, init?: RequestInit) =>
  outboundFetch(url, { ...init, signal: init?.signal ?? AbortSignal.timeout(REQUEST_MS) });

/** `scopes` are those that are needed besides the usual ones. */
export function discover(server: OAuthServer, scopes: (string | undefined)[]) {
  return step(server.url, async (): Promise<{ issuer: Issuer; scope: string | undefined }> => {
    const { resourceMetadataUrl, scope: challenged } = await challengeOf(server.url);
    const found = await discoverOAuthServerInfo(server.url, { resourceMetadataUrl, fetchFn });
    const { authorizationServerMetadata: metadata, resourceMetadata } = found;
    const resource = resourceMetadata?.resource ?? server.url;
    if (!metadata) throw new OAuthFailure('no authorization server was found');
    if (!metadata.code_challenge_methods_supported) throw new OAuthFailure('the authorization server offers no PKCE');
    if (!checkResourceAllowed({ requestedResource: server.url, configuredResource: resource })) {
      throw new OAuthFailure(`the server asks for tokens that are meant for ${resource}`);
    }
    const usual = server.scope ?? challenged ?? resourceMetadata?.scopes_supported?.join(' ');
    const offline = usual && metadata.scopes_supported?.includes('offline_access') ? 'offline_access' : undefined;
    return { issuer: { metadata, resource }, scope: computeScopeUnion(usual, ...scopes, offline) };
  });
}

async function challengeOf(url: string) {
  const response = await fetchFn(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 0, method: 'tools/list' }),
  });
  await response.body?.cancel();
  return extractWWWAuthenticateParams(response);
}

export function register({ metadata }: Issuer, redirectUrl: string, scope: string | undefined): Promise<OAuthClient> {
  return step(metadata.issuer, async () => {
    if (!metadata.registration_endpoint) {
      throw new OAuthFailure(`it takes only known clients: register one for ${redirectUrl}, and set oauth.clientId`);
    }
    const offered = metadata.token_endpoint_auth_methods_supported ?? [];
    const clientMetadata = resolveClientMetadata({
      redirectUrl,
      clientMetadata: {
        client_name: 'Tercet',
        redirect_uris: [redirectUrl],
        response_types: ['code'],
        token_endpoint_auth_method: ['client_secret_basic', 'client_secret_post', 'none'].find((method) =>
          offered.includes(method),
        ),
      },
    });
    return registerClient(metadata.issuer, { metadata, clientMetadata, scope, fetchFn });
  });
}

export function begin(request: Omit<PendingGrant, 'codeVerifier' | 'authorizationUrl'>, state: string) {
  const { issuer, client: clientInformation, redirectUri: redirectUrl, scope } = request;
  return step(issuer.metadata.issuer, async (): Promise<PendingGrant> => {
    const options = { ...issuer, clientInformation, redirectUrl, scope, state };
    const { authorizationUrl, codeVerifier } = await startAuthorization(issuer.metadata.issuer, options);
    return { ...request, codeVerifier, authorizationUrl: authorizationUrl.href };
  });
}

export function exchange(
  server: OAuthServer,
  pending: PendingGrant,
  authorizationCode: string,
  iss: string | undefined,
) {
  const { issuer, client, scope, codeVerifier, redirectUri } = pending;
  return step(issuer.metadata.token_endpoint, async () => {
    const options = { ...issuer, clientInformation: withSecret(server, client), fetchFn };
    const proof = { authorizationCode, iss, codeVerifier, redirectUri };
    return grantOf(
      { issuer, client, scope },
      await exchangeAuthorization(issuer.metadata.issuer, { ...options, ...proof }),
    );
  });
}

export function refresh(server: OAuthServer, grant: Grant, refreshToken: string): Promise<Grant> {
  const { issuer, client } = grant;
  return step(issuer.metadata.token_endpoint, async () => {
    const options = { ...issuer, clientInformation: withSecret(server, client), refreshToken, fetchFn };
    return grantOf(grant, await refreshAuthorization(issuer.metadata.issuer, options));
  });
}

/** RFC 7009, which the official client lacks. Not every authorization server offers it. */
export async function revoke(server: OAuthServer, { issuer: { metadata }, ...grant }: Grant): Promise<void> {
  const endpoint = 'revocation_endpoint' in metadata ? metadata.revocation_endpoint : undefined;
  if (typeof endpoint !== 'string') return;
  await step(endpoint, async () => {
    const client = withSecret(server, grant.client);
    const method = selectClientAuthMethod(client, metadata.token_endpoint_auth_methods_supported ?? []);
    const body = new URLSearchParams({ token: grant.refreshToken ?? grant.accessToken });
    const headers = new Headers();
    if (method === 'client_secret_basic') {
      headers.set('authorization', `Basic ${btoa(`${client.client_id}:${client.client_secret}`)}`);
    } else body.set('client_id', client.client_id);
    if (method === 'client_secret_post') body.set('client_secret', client.client_secret ?? '');

    const request = {
      method: 'POST',
      headers,
      body,
      redirect: 'error',
      signal: AbortSignal.timeout(REVOKE_MS),
    } as const;
    const response = await fetchFn(assertSecureTokenEndpoint(endpoint), request);
    await response.body?.cancel();
    if (!response.ok) throw new OAuthFailure(`HTTP ${response.status}`);
  });
}

/** A configured secret is never stored, so that changing it signs nobody out. */
function withSecret({ clientId, clientSecret }: OAuthServer, client: OAuthClient): OAuthClient {
  return client.client_id === clientId ? { client_id: clientId, client_secret: clientSecret } : client;
}

function grantOf({ issuer, client, scope }: Pick<Grant, 'issuer' | 'client' | 'scope'>, tokens: OAuthTokens): Grant {
  const lifeMs = tokens.expires_in ? tokens.expires_in * 1000 : undefined;
  return {
    issuer,
    client,
    scope: tokens.scope ?? scope,
    accessToken: tokens.access_token,
    refreshToken: tokens.refresh_token,
    refreshAt: lifeMs && Date.now() + lifeMs - Math.min(lifeMs / 2, 60_000),
  };
}

const DEAD: Record<string, OAuthFailure['dead']> = {
  invalid_grant: 'grant',
  invalid_token: 'grant',
  invalid_scope: 'grant',
  invalid_request: 'grant',
  access_denied: 'grant',
  unsupported_grant_type: 'grant',
  invalid_client: 'client',
  unauthorized_client: 'client',
};

async function step<T>(url: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof OAuthFailure) throw error;
    if (error instanceof OAuthError) throw new OAuthFailure(beginningOf(error.code, 50), DEAD[error.code]);
    // JSON.parse quotes the text that it refuses.
    if (error instanceof SyntaxError) throw new OAuthFailure('an answer was not JSON');
    throw new OAuthFailure(beginningOf(whyUnreachable(error, url), 300));
  }
}
