import { Injectable } from '@nestjs/common';
import { type Caller, type Owner, ownerOf } from './caller.js';
import { Database, type Limits, Settings, TercetError } from '../platform/index.js';

const COUNT = `
  INSERT INTO tercet.rate_window AS rate ("tenantId", "userId", kind, "windowEndsAt", uses)
  VALUES ($1, $2, $3, now() + interval '1 minute', 1)
  ON CONFLICT ("tenantId", "userId", kind) DO UPDATE SET
    uses = CASE WHEN rate."windowEndsAt" > now() THEN rate.uses + 1 ELSE 1 END,
    "windowEndsAt" = CASE WHEN rate."windowEndsAt" > now() THEN rate."windowEndsAt" ELSE excluded."windowEndsAt" END
  RETURNING uses, ceil(extract(epoch FROM "windowEndsAt" - now()))::integer AS "secondsLeft"`;

const BATCH = 1000;

const FORGET = `
  DELETE FROM tercet.rate_window WHERE ("tenantId", "userId", kind) IN (
    SELECT "tenantId", "userId", kind FROM tercet.rate_window WHERE "windowEndsAt" <= now() LIMIT ${BATCH} FOR UPDATE SKIP LOCKED
  ) RETURNING 1`;

/** Counts each user's runs, uploads, searches and the like in Postgres, so that all processes share the limit. */
@Injectable()
export class RateLimiter {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  async count(caller: Caller, kind: 'runs' | Extract<keyof Limits, `${string}PerMinute`>): Promise<void> {
    const most = kind === 'runs' ? this.settings.runsPerMinute : this.settings.limits[kind];
    if (most === 0) return;
    const { tenantId, userId } = ownerOf(caller);
    const [window] = await this.database.query<{ uses: number; secondsLeft: number }>(COUNT, [tenantId, userId, kind]);
    if (!window || window.uses <= most) return;
    const rule =
      kind === 'runs'
        ? `start ${most} runs a minute (TERCET_RUNS_PER_MINUTE)`
        : `make ${most} ${kind.replace('PerMinute', '').replace(/[A-Z]/, (letter) => ` ${letter.toLowerCase()}`)} a minute (limits.${kind})`;
    throw new TercetError('RATE_LIMITED', `A user may ${rule}. Try again in ${window.secondsLeft} s.`, {
      retryAfterSeconds: window.secondsLeft,
    });
  }

  async forget({ tenantId, userId }: Owner): Promise<void> {
    await this.database.query('DELETE FROM tercet.rate_window WHERE "tenantId" = $1 AND "userId" = $2', [
      tenantId,
      userId,
    ]);
  }

  /** Removes a batch of the counts whose minute is over. True if there may be more. */
  async forgetSome(): Promise<boolean> {
    return (await this.database.query(FORGET)).length === BATCH;
  }
}
