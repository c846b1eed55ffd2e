import { z } from 'zod';
import { signToken } from '../auth/index.js';
import { ConfigError, loadDotEnv, readVariables } from '../platform/config/index.js';

export interface TokenOptions {
  user: string;
  admin?: boolean;
  expiresIn: string;
  claims: string;
}

export async function printToken({ user, admin, expiresIn, claims: json }: TokenOptions): Promise<void> {
  loadDotEnv();
  const { variables, faults } = readVariables(process.env, [
    'TERCET_JWT_SECRET',
    'TERCET_JWT_ISSUER',
    'TERCET_JWT_AUDIENCE',
  ]);
  const { TERCET_JWT_SECRET: secret, TERCET_JWT_ISSUER: issuer, TERCET_JWT_AUDIENCE: audience } = variables;
  if (!secret && faults.length === 0) faults.push("TERCET_JWT_SECRET is not set. Set it to the server's own.");
  if (!user.trim()) faults.push('--user must not be empty.');
  if (!/^\d{1,9}[smhd]$/.test(expiresIn)) faults.push('--expires-in must be a number and s, m, h or d, such as 15m.');
  const claims = claimsIn(json);
  if (!claims) faults.push(`--claims must be a JSON object, such as '{"org": "acme", "roles": ["manager"]}'.`);
  for (const [claim, option] of Object.entries({
    sub: '--user',
    exp: '--expires-in',
    ...(admin && { scope: '--admin' }),
  })) {
    if (claims && claim in claims) faults.push(`--claims may not have "${claim}", which ${option} sets.`);
  }
  if (!secret || faults.length > 0) throw new ConfigError(faults);

  console.log(await signToken({ secret, userId: user, admin, issuer, audience, expiresIn, claims }));
}

function claimsIn(json: string): Record<string, unknown> | undefined {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}
