import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import pLimit from 'p-limit';
import { Agents, LockedSession, SessionLock } from '../agent/index.js';
import type { Caller } from '../auth/index.js';
import { Outbox } from '../outbox/index.js';
import { columnsOf, Database, messageOf, quoted, Repeater, Settings, TercetError, within } from '../platform/index.js';
import { type NewRun, UNTYPED } from '../sessions/index.js';
import { activeUntil, changeSchedule, pausedBecause, Schedule } from './schedule.entity.js';
import { dueTimes } from './schedules.service.js';

const POLL_MS = 1000;
const BATCH = 40;
const MOST_FIRING = 10 * BATCH;
const AT_ONCE = 4;
const RETRY_MS = 60_000;

// The claim only spares other workers the same work. It is `nextAt` that makes a time fire once.
const CLAIM = `
  UPDATE tercet.schedule SET "dueAt" = now() + $1 * interval '1 millisecond'
  WHERE id = ANY (ARRAY(SELECT id FROM tercet.schedule WHERE "dueAt" <= now() AND "tenantId" <> ALL ($2)
    ORDER BY "dueAt" LIMIT ${BATCH} FOR UPDATE SKIP LOCKED))
  RETURNING ${columnsOf(Schedule)}`;

const LOCK_IF_DUE = `SELECT ${columnsOf(Schedule)} FROM tercet.schedule WHERE id = $1 AND "nextAt" = $2 FOR NO KEY UPDATE`;

const KEEPS_FAILING = `
  SELECT ${columnsOf(Schedule)} FROM tercet.schedule
  WHERE "sessionId" = $1 AND $2 = ANY ("recentRunIds") AND status = 'ACTIVE'
    AND (SELECT count(*) FROM tercet.run WHERE id = ANY ("recentRunIds") AND run.status = 'FAILED') >= $3`;

/** Starts the runs of schedules that are due. Every worker has one, and they share the work. */
@Injectable()
export class Scheduler implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly repeater = new Repeater(Scheduler.name, POLL_MS, () => this.fireDue());
  private readonly writing = pLimit(AT_ONCE);
  /** With the tenant of each. */
  private readonly firing = new Map<Promise<void>, string>();
  private readonly log = new Logger(Scheduler.name);
  private stopping = false;

  constructor(
    private readonly database: Database,
    private readonly lock: SessionLock,
    private readonly agents: Agents,
    private readonly outbox: Outbox,
    private readonly settings: Settings,
  ) {
    outbox.receive('schedule.run_failed', ({ runId, sessionId }) => this.pauseIfFailing(runId, sessionId));
  }

  onApplicationBootstrap(): void {
    if (this.settings.role !== 'api') this.repeater.start();
  }

  onModuleDestroy(): void {
    this.stopping = true;
    void this.repeater.stop();
  }

  /** A tenant that has a batch under way is passed over, so that one whose `refreshCaller` hangs holds up no other. */
  private async fireDue(): Promise<void> {
    const { leaseMs, limits } = this.settings;
    while (!this.stopping) {
      const tenants = [...this.firing.values()];
      const busy = [...new Set(tenants)].filter((id) => tenants.filter((other) => other === id).length >= BATCH);
      const values = [leaseMs + 2 * limits.configFunctionMs, busy];
      const due = tenants.length < MOST_FIRING ? await this.database.query<Schedule>(CLAIM, values) : [];
      for (const schedule of due) this.begin(schedule);
      if (due.length === BATCH) continue;
      if (busy.length === 0 && tenants.length < MOST_FIRING) return;
      await within(POLL_MS, Promise.race(this.firing.keys()));
    }
  }

  private begin(schedule: Schedule): void {
    const done = this.fire(schedule)
      .catch((error: unknown) => this.log.warn(`The schedule ${schedule.id} will be tried again: ${messageOf(error)}`))
      .finally(() => this.firing.delete(done));
    this.firing.set(done, schedule.tenantId);
  }

  private async fire(claimed: Schedule): Promise<void> {
    // The team's own code is asked before the lock is taken.
    const admitted = await this.admit(claimed);
    const { nextTime } = await dueTimes();
    await this.writing(() =>
      this.lock.with(claimed.sessionId, async (session) => {
        const [schedule] = await session.transaction.query<Schedule>(LOCK_IF_DUE, [claimed.id, claimed.nextAt]);
        if (!schedule) return;
        if (admitted instanceof TercetError) return this.refuse(session, schedule, admitted);
        const { id, cron, timeZone, nextAt, lastRunId, recentRunIds, text } = schedule;

        const isBusy = lastRunId !== null && session.row.queue.includes(lastRunId);
        const run = isBusy ? undefined : await session.accept({ ...runOf(schedule), caller: admitted, text });
        const recent = run && {
          lastRunId: run.id,
          recentRunIds: [...recentRunIds, run.id].slice(-this.settings.limits.scheduleFailures),
        };
        // From now and not from its due time, so that what an outage missed comes to this one run.
        const next = cron ? nextTime(cron, timeZone, new Date(Math.max(Date.now(), +nextAt!))) : null;
        await changeSchedule(
          session.transaction.manager,
          { id },
          { ...activeUntil(next), caller: admitted, ...recent },
        );
      }),
    );
  }

  private async admit({ caller, agent, text }: Schedule): Promise<Caller | TercetError> {
    try {
      const fresh = await this.agents.refresh(caller);
      await this.agents.admit(fresh, agent, text);
      return fresh;
    } catch (error) {
      if (error instanceof TercetError) return error;
      throw error;
    }
  }

  /** A refusal pauses it at once. A function that failed may work in a minute, and the time stays due until then. */
  private async refuse(session: LockedSession, schedule: Schedule, { code, message }: TercetError): Promise<void> {
    const failedStarts = schedule.failedStarts + 1;
    if (code === 'FORBIDDEN' || failedStarts >= this.settings.limits.scheduleFailures) {
      await this.pause(session, schedule, message);
    } else {
      await changeSchedule(
        session.transaction.manager,
        { id: schedule.id },
        { failedStarts, dueAt: new Date(Date.now() + RETRY_MS) },
      );
    }
  }

  private async pauseIfFailing(runId: string, sessionId: string): Promise<void> {
    const most = this.settings.limits.scheduleFailures;
    await this.lock.with(sessionId, async (session) => {
      const [schedule] = await session.transaction.query<Schedule>(KEEPS_FAILING, [sessionId, runId, most]);
      const reason = `Its last ${most} runs failed (limits.scheduleFailures).`;
      if (!schedule || !(await this.pause(session, schedule, reason))) return;
      const text = `The schedule ${quoted(schedule.text)} is paused until it is resumed. ${reason}`;
      await session.accept({ ...runOf(schedule), role: 'SYSTEM', text });
    });
  }

  /** False if its user has just paused or deleted it. */
  private async pause({ transaction }: LockedSession, schedule: Schedule, reason: string): Promise<boolean> {
    const { id: scheduleId, sessionId, userId, tenantId, agent } = schedule;
    if (!(await changeSchedule(transaction.manager, { id: scheduleId, status: 'ACTIVE' }, pausedBecause(reason))))
      return false;
    const ids = { scheduleId, runId: null, sessionId, rootSessionId: sessionId, userId, tenantId: tenantId || null };
    await this.outbox.write(transaction, { type: 'schedule.paused', data: { ...ids, agent, trigger: 'SCHEDULE' } });
    return true;
  }
}

function runOf({ caller, agent, sessionId, timeZone }: Schedule): Omit<NewRun, 'text'> {
  return { ...UNTYPED, caller, agent, sessionId, timeZone, origin: { trigger: 'SCHEDULE', untrusted: [] } };
}
