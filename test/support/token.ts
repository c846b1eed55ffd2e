import { createHmac } from 'node:crypto';

export const JWT_SECRET = 'the-secret-of-the-tests-0123456789abcdef';

/** An HS256 token that lasts an hour, unless the claims say otherwise. */
export function tokenWith(claims: Record<string, unknown>, secret = JWT_SECRET): string {
  const body = [
    { alg: 'HS256', typ: 'JWT' },
    { exp: Math.floor(Date.now() / 1000) + 3600, ...claims },
  ]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  return `${body}.${createHmac('sha256', secret).update(body).digest('base64url')}`;
}
