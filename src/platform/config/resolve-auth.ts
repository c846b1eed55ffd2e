import { isIPv4 } from 'node:net';
import type { AuthSettings } from './settings.js';
import type { Variables } from './variables.js';

const HOW_TO_AUTHENTICATE = 'Set TERCET_JWT_SECRET or TERCET_JWKS_URL.';

export function resolveAuth(variables: Variables): { auth: AuthSettings; faults: string[] } {
  const { TERCET_JWT_SECRET: secret, TERCET_JWKS_URL: jwksUrl } = variables;
  if (!secret && !jwksUrl) return { auth: { mode: 'local' }, faults: localModeFaults(variables) };
  const { TERCET_JWT_ISSUER: issuer, TERCET_JWT_AUDIENCE: audience } = variables;
  return { auth: { mode: 'jwt', key: { secret, jwksUrl }, issuer, audience }, faults: [] };
}

/** Local mode makes every caller an admin, so it stops at any sign that others could call or were meant to log in. */
function localModeFaults(variables: Variables): string[] {
  const signs = [
    !isLoopback(variables.HOST) && `HOST is ${variables.HOST}, which other machines may reach`,
    variables.NODE_ENV === 'production' && 'NODE_ENV is production',
    variables.TERCET_CORS_ORIGINS.includes('*') && 'TERCET_CORS_ORIGINS lets in every web page',
    variables.TERCET_JWT_ISSUER && 'TERCET_JWT_ISSUER is set',
    variables.TERCET_JWT_AUDIENCE && 'TERCET_JWT_AUDIENCE is set',
  ];
  return signs.filter(Boolean).map((sign) => `${sign}, but nothing checks who is calling. ${HOW_TO_AUTHENTICATE}`);
}

function isLoopback(host: string): boolean {
  return host === 'localhost' || host === '::1' || (isIPv4(host) && host.startsWith('127.'));
}
