import { Injectable } from '@nestjs/common';
import { type Caller, type Owner, ownerOf } from '../../auth/index.js';
import { Database, Settings, TercetError } from '../../platform/index.js';

const COUNT = `
  INSERT INTO tercet.rate_limit AS rate ("tenantId", "userId", "windowEndsAt", runs)
  VALUES ($1, $2, now() + interval '1 minute', 1)
  ON CONFLICT ("tenantId", "userId") DO UPDATE SET
    runs = CASE WHEN rate."windowEndsAt" > now() THEN rate.runs + 1 ELSE 1 END,
    "windowEndsAt" = CASE WHEN rate."windowEndsAt" > now() THEN rate."windowEndsAt" ELSE excluded."windowEndsAt" END
  RETURNING runs, ceil(extract(epoch FROM "windowEndsAt" - now()))::integer AS "secondsLeft"`;

const BATCH = 1000;

const FORGET = `
  DELETE FROM tercet.rate_limit WHERE ("tenantId", "userId") IN (
    SELECT "tenantId", "userId" FROM tercet.rate_limit WHERE "windowEndsAt" <= now() LIMIT ${BATCH} FOR UPDATE SKIP LOCKED
  ) RETURNING 1`;

/** Counts each user's starts and retries in Postgres, so that all processes share the limit. */
@Injectable()
export class RateLimiter {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  async count(caller: Caller): Promise<void> {
    const { runsPerMinute } = this.settings;
    if (runsPerMinute === 0) return;
    const { tenantId, userId } = ownerOf(caller);
    const [window] = await this.database.query<{ runs: number; secondsLeft: number }>(COUNT, [tenantId, userId]);
    if (!window || window.runs <= runsPerMinute) return;
    throw new TercetError(
      'RATE_LIMITED',
      `A user may start ${runsPerMinute} runs a minute (TERCET_RUNS_PER_MINUTE). Try again in ${window.secondsLeft} s.`,
      { retryAfterSeconds: window.secondsLeft },
    );
  }

  async forget({ tenantId, userId }: Owner): Promise<void> {
    await this.database.query('DELETE FROM tercet.rate_limit WHERE "tenantId" = $1 AND "userId" = $2', [
      tenantId,
      userId,
    ]);
  }

  /** Removes a batch of the counts whose minute is over. True if there may be more. */
  async forgetSome(): Promise<boolean> {
    return (await this.database.query(FORGET)).length === BATCH;
  }
}
