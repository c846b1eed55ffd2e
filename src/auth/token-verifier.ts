import { Logger } from '@nestjs/common';
import type { JWTVerifyGetKey, JWTVerifyOptions } from 'jose';
import * as errors from 'jose/errors';
import { createRemoteJWKSet, customFetch } from 'jose/jwks/remote';
import { jwtVerify } from 'jose/jwt/verify';
import { subtle } from 'node:crypto';
import { type AuthSettings, LRUCache, outboundFetch, TercetError, whyUnreachable } from '../platform/index.js';
import type { Claims } from './identify.js';

/** A fresh token's `nbf` may be ahead of our clock. Its `exp` gets no such grace. */
const CLOCK_SKEW_SECONDS = 30;
const EXPIRED = 'The token has expired. Get a new one.';

const logger = new Logger('Auth');

export class TokenVerifier {
  /** Checking a signature costs more than the rest of a small request, and a client sends one token many times. */
  private readonly verified = new LRUCache<string, Claims>({
    max: 5000,
    maxSize: 16_000_000,
    sizeCalculation: (_, token) => token.length,
    ttl: 60_000,
  });
  private readonly key: JWTVerifyGetKey;
  private readonly options: JWTVerifyOptions;

  constructor({ key, issuer, audience }: Extract<AuthSettings, { mode: 'jwt' }>) {
    const shared = key.secret === undefined ? undefined : sharedKey(key.secret);
    const published = key.jwksUrl === undefined ? undefined : publishedKeys(key.jwksUrl);
    this.key = (header, token) => (header.alg === 'HS256' ? (shared ?? published) : published)!(header, token);
    this.options = {
      issuer,
      audience,
      requiredClaims: ['exp'],
      clockTolerance: CLOCK_SKEW_SECONDS,
      ...(!published && { algorithms: ['HS256'] }),
    };
  }

  async verify(token: string): Promise<Claims> {
    const claims = this.verified.get(token) ?? (await this.verifyAnew(token));
    if (claims.exp * 1000 <= Date.now()) throw new TercetError('UNAUTHENTICATED', EXPIRED);
    return claims;
  }

  private async verifyAnew(token: string): Promise<Claims> {
    try {
      const { payload } = await jwtVerify<Claims>(token, this.key, this.options);
      this.verified.set(token, payload);
      return payload;
    } catch (error) {
      throw error instanceof TercetError ? error : new TercetError('UNAUTHENTICATED', whyRefused(error));
    }
  }
}

function sharedKey(secret: string): JWTVerifyGetKey {
  const key = subtle.importKey('raw', Buffer.from(secret), { name: 'HMAC', hash: 'SHA-256' }, false, ['verify']);
  return () => key;
}

/** jose takes only public-key algorithms from a key set, so a public key cannot be passed off as a shared secret. */
function publishedKeys(url: string): JWTVerifyGetKey {
  const keys = createRemoteJWKSet(new URL(url), { [customFetch]: outboundFetch });
  const faultsOfToken = [errors.JWKSNoMatchingKey, errors.JWKSMultipleMatchingKeys, errors.JOSENotSupported];
  return (header, token) =>
    keys(header, token).catch((error: unknown) => {
      if (faultsOfToken.some((fault) => error instanceof fault)) throw error;
      // Told that its token is bad, an app would sign its user out.
      logger.warn(`The keys at TERCET_JWKS_URL cannot be fetched: ${whyUnreachable(error, url)}`);
      throw new TercetError('UNAVAILABLE', "The identity provider's keys cannot be fetched. Try again shortly.", {
        retryAfterSeconds: 5,
      });
    });
}

function whyRefused(error: unknown): string {
  if (error instanceof errors.JWTExpired) return EXPIRED;
  if (error instanceof errors.JWTClaimValidationFailed) {
    if (error.reason === 'missing') return `The token has no "${error.claim}" claim, which is required.`;
    return `The token's "${error.claim}" claim is not one that this server accepts.`;
  }
  if (error instanceof errors.JWSInvalid || error instanceof errors.JWTInvalid) return 'The token is not a JWT.';
  if (error instanceof errors.JOSEAlgNotAllowed || error instanceof errors.JOSENotSupported) {
    return "The token's algorithm is not one that this server accepts.";
  }
  return 'The token is not signed with a key that this server trusts.';
}
