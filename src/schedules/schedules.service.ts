import { Injectable } from '@nestjs/common';
import { type EntityManager, In, Not, type QueryDeepPartialEntity } from 'typeorm';
import { Agents, checkMessage } from '../agent/index.js';
import { type Caller, type Owner, ownerOf, RateLimiter, scopeOf } from '../auth/index.js';
import {
  badInput,
  Database,
  DEFAULT_AGENT,
  newId,
  notFound,
  parseId,
  type Schema,
  Settings,
  TercetError,
} from '../platform/index.js';
import { insertSession, SessionsService } from '../sessions/index.js';
import { activeUntil, changeSchedule, pausedBecause, Schedule } from './schedule.entity.js';

/** A clock may be a little off, and an approval takes a moment. Such a schedule fires at once. */
const LATE_MS = 5 * 60_000;
const LAST_YEAR = 2199;

export const LOCK_SESSION = 'SELECT FROM tercet.session WHERE id = $1 FOR NO KEY UPDATE';

export type Timing = Pick<Schedule, 'cron' | 'at' | 'timeZone'>;

/** All but the timing has been checked as for a message. */
export type NewSchedule = Timing & Pick<Schedule, 'caller' | 'sessionId' | 'agent' | 'text' | 'requestId'>;

/** The time zone libraries take a while to load. */
export const dueTimes = () => import('./due-times.js');

/** Keeps each user's schedules. */
@Injectable()
export class SchedulesService {
  constructor(
    private readonly database: Database,
    private readonly sessions: SessionsService,
    private readonly agents: Agents,
    private readonly rateLimiter: RateLimiter,
    private readonly settings: Settings,
  ) {}

  async create(caller: Caller, input: Schema.CreateScheduleInput): Promise<Schedule> {
    const { text, sessionId, newSession, requestId, ...message } = checkMessage(caller, input, this.settings.limits);
    const first = () =>
      requestId ? this.database.manager.findOneBy(Schedule, { ...ownerOf(caller), requestId }) : null;
    const made = await first();
    if (made) return made;

    await this.rateLimiter.count(caller, 'runs');
    const session = newSession ? undefined : await this.sessions.find(caller, sessionId);
    if (session === null) throw notFound('session', sessionId);
    const agent = input.agent ?? session?.agent ?? DEFAULT_AGENT;
    const timeZone = message.timeZone ?? session?.timeZone ?? 'UTC';
    const timing = await this.checkTiming({ cron: input.cron ?? null, at: input.at ?? null, timeZone });
    await this.agents.get(agent, caller);
    await this.agents.admit(caller, agent, text);

    try {
      return await this.database.transaction(async (transaction) => {
        const fresh = newSession && {
          ...ownerOf(caller),
          ...newSession,
          agent,
          timeZone,
          locale: message.locale ?? 'en',
        };
        const where = fresh ? await insertSession(transaction, fresh) : sessionId;
        return this.insert(transaction.manager, { ...timing, caller, sessionId: where, agent, text, requestId });
      });
    } catch (error) {
      return (await first()) ?? Promise.reject(error);
    }
  }

  async checkTiming({ cron, at, timeZone }: Timing): Promise<Timing> {
    if ((cron === null) === (at === null)) throw badInput('Give either cron, for a schedule that repeats, or at.');
    if (at && +at < Date.now() - LATE_MS) throw badInput(`at has passed: it is now ${new Date().toISOString()}.`);
    if (at && at.getUTCFullYear() > LAST_YEAR) throw badInput(`at must be in ${LAST_YEAR} at the latest.`);
    const { checkCron } = await dueTimes();
    return { cron: cron === null ? null : checkCron(cron, this.settings.limits.scheduleIntervalMs), at, timeZone };
  }

  /** In a transaction. Past the limit, those that are done make room, oldest first. */
  async insert(db: EntityManager, input: NewSchedule): Promise<Schedule> {
    const owner = ownerOf(input.caller);
    // The session first, as everywhere: deleting it would otherwise wait for this, and a tool's commit for that.
    const session = await db.query<unknown[]>(LOCK_SESSION, [input.sessionId]);
    if (session.length === 0) throw notFound('session', input.sessionId);
    await db.query('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [
      `tercet schedules ${JSON.stringify(owner)}`,
    ]);

    const most = this.settings.limits.userSchedules;
    if ((await db.countBy(Schedule, { ...owner, status: Not('DONE') })) >= most) {
      throw badInput(`You have ${most} schedules, which is the limit (limits.userSchedules). Delete one first.`);
    }
    const old = await db.find(Schedule, {
      select: { id: true },
      where: { ...owner, status: 'DONE' },
      order: { id: 'DESC' },
      skip: most - 1,
    });
    if (old.length > 0) await db.delete(Schedule, { id: In(old.map(({ id }) => id)) });

    const state = { ...activeUntil(await firstTimeOf(input)), lastRunId: null, recentRunIds: [] };
    const schedule = Object.assign(new Schedule(), {
      ...input,
      ...owner,
      ...state,
      id: newId(),
      createdAt: new Date(),
    });
    await db.insert(Schedule, schedule as QueryDeepPartialEntity<Schedule>);
    return schedule;
  }

  list(caller: Caller, db = this.database.manager): Promise<Schedule[]> {
    return db.find(Schedule, { where: scopeOf(caller, 'schedule.use'), order: { id: 'DESC' } });
  }

  async get(caller: Caller, id: string, db = this.database.manager): Promise<Schedule> {
    const schedule = await db.findOneBy(Schedule, own(caller, id));
    if (!schedule) throw notFound('schedule', id);
    return schedule;
  }

  /** A run that it has started goes on. */
  async pause(caller: Caller, id: string): Promise<Schedule> {
    await changeSchedule(this.database.manager, { ...own(caller, id), status: 'ACTIVE' }, pausedBecause(null));
    return this.get(caller, id);
  }

  /** The times of a cron that were missed are left out. A single time that has passed is due at once. */
  async resume(caller: Caller, id: string): Promise<Schedule> {
    const schedule = await this.get(caller, id);
    if (schedule.status === 'DONE') throw new TercetError('CONFLICT', 'The schedule has no time left. Make a new one.');
    const fields = { ...activeUntil(await firstTimeOf(schedule)), caller, recentRunIds: [] };
    await changeSchedule(this.database.manager, { id: schedule.id, status: 'PAUSED' }, fields);
    return this.get(caller, id);
  }

  /** False if the caller has no such schedule. Its session stays. */
  async delete(caller: Caller, id: string, db = this.database.manager): Promise<boolean> {
    return (await db.delete(Schedule, own(caller, id))).affected === 1;
  }
}

function own(caller: Caller, id: string): Partial<Owner> & { id: string } {
  return { ...scopeOf(caller, 'schedule.use'), id: parseId(id, 'The schedule id') };
}

async function firstTimeOf({ cron, at, timeZone }: Timing): Promise<Date | null> {
  return cron ? (await dueTimes()).nextTime(cron, timeZone, new Date()) : at;
}
