import { Logger } from '@nestjs/common';
import { z } from 'zod';
import {
  isConnectionFault,
  isDatabaseFault,
  type Limits,
  messageOf,
  storableJson,
  storableText,
  TercetError,
  withDeadline,
} from '../platform/index.js';
import type { Caller } from './caller.js';

export const ADMIN_SCOPE = 'tercet:admin';

/** The payload of a token that has been verified. */
export interface Claims {
  sub?: string;
  exp: number;
  [claim: string]: unknown;
}

/** Claims can be handed on as they are: an id must be a string or a whole number, and `roles` one or a list of those. */
export interface Identified {
  userId: unknown;
  tenantId?: unknown;
  admin?: boolean | undefined;
  roles?: unknown;
  attributes?: Record<string, unknown> | undefined;
}

/** Says who a token's bearer is. To refuse the token, throw or return nothing. */
export type Identify = (claims: Claims) => Identified | null | undefined | Promise<Identified | null | undefined>;

export const identifyBySubject: Identify = ({ sub, scope }) => {
  if (sub === undefined) throw new TercetError('UNAUTHENTICATED', 'The token has no "sub" claim to name its user.');
  const scopes: unknown = typeof scope === 'string' ? scope.split(' ') : scope;
  return { userId: sub, admin: Array.isArray(scopes) && scopes.includes(ADMIN_SCOPE) };
};

/** A look-up that hangs would otherwise hold every request open. */
export function inTime(identify: Identify, { configFunctionMs: timeoutMs }: Limits): Identify {
  const message = `The config's identify did not return within ${timeoutMs} ms (limits.configFunctionMs).`;
  const late = new TercetError('UNAVAILABLE', message, { retryAfterSeconds: 1 });
  return (claims) => withDeadline({ timeoutMs, late }, () => identify(claims));
}

// An id is never repaired to make it storable: two users could become one.
const id = z
  .union([z.string().max(255), z.int().transform(String)], 'must be a string of at most 255 characters')
  .refine((text) => storableText(text) === text, 'must be well-formed text');

const identified = z.object({
  userId: id.refine(Boolean, 'must not be empty'),
  tenantId: id.nullish(),
  admin: z.boolean('must be true or false').nullish(),
  // Never a reason to refuse a token: an `identify` may hand on a claim of this name that means something else.
  roles: z
    .unknown()
    .optional()
    .transform((roles) => [roles].flat().flatMap((role) => id.safeParse(role).data ?? [])),
  attributes: z.record(z.string(), z.unknown(), 'must be an object').nullish(),
});

const logger = new Logger('Auth');

export async function callerFrom(claims: Claims, identify: Identify): Promise<Caller> {
  const answer = await ask(identify, claims);
  if (!answer)
    throw new TercetError('UNAUTHENTICATED', 'The token is valid, but this server does not accept its user.');

  const caller = readCaller(answer);
  if (typeof caller === 'string')
    throw new TercetError('UNAUTHENTICATED', `The token does not identify a user: ${caller}.`);
  return caller;
}

/** What a team's own code says of a user, as a caller. If it is none, the reason. */
export function readCaller(written: unknown): Caller | string {
  const { data, error } = identified.safeParse(written);
  if (error) return error.issues.map(({ path, message }) => `${path.join('.')} ${message}`.trim()).join('; ');
  return {
    userId: data.userId,
    tenantId: data.tenantId || undefined,
    admin: data.admin ?? false,
    roles: data.roles,
    attributes: data.attributes ? storableJson(data.attributes) : {},
  };
}

async function ask(identify: Identify, claims: Claims) {
  try {
    return await identify(claims);
  } catch (error) {
    if (error instanceof TercetError) throw error;
    // `fetch` keeps the reason in `cause`. An outage of what `identify` asks must not sign users out.
    const outage = [error instanceof Error && error.cause, error].find(
      (each) => isConnectionFault(each) || isDatabaseFault(each),
    );
    if (outage) {
      logger.warn(`identify could not reach a server that it needs: ${messageOf(outage)}`);
      throw new TercetError(
        'UNAVAILABLE',
        "The config's identify could not reach a server that it needs. Try again shortly.",
        { retryAfterSeconds: 1 },
      );
    }
    logger.warn(`identify threw, so a token was refused: ${messageOf(error)}`);
    return undefined;
  }
}
