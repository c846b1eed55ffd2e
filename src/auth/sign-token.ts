import { SignJWT } from 'jose/jwt/sign';
import { ADMIN_SCOPE } from './identify.js';

export interface TokenRequest {
  secret: string;
  userId: string;
  admin?: boolean | undefined;
  issuer?: string | undefined;
  audience?: string | undefined;
  /** Such as `15m` or `7d`. */
  expiresIn?: string | undefined;
  /** Further claims, for an `identify` that reads them. */
  claims?: Record<string, unknown> | undefined;
}

/** A token that a server with the same secret, issuer and audience accepts. */
export function signToken({ secret, userId, admin, issuer, audience, expiresIn, claims }: TokenRequest) {
  return new SignJWT({ sub: userId, iss: issuer, aud: audience, ...(admin && { scope: ADMIN_SCOPE }), ...claims })
    .setProtectedHeader({ alg: 'HS256', typ: 'JWT' })
    .setIssuedAt()
    .setExpirationTime(expiresIn ?? '12h')
    .sign(Buffer.from(secret));
}
