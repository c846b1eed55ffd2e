import {
  Column,
  Entity,
  type EntityManager,
  type FindOptionsWhere,
  PrimaryColumn,
  type QueryDeepPartialEntity,
} from 'typeorm';
import type { Caller } from '../auth/index.js';
import type { Schema } from '../platform/index.js';

/** A message that is sent for its user at a time, or at each time of a cron. */
@Entity({ schema: 'tercet', name: 'schedule' })
export class Schedule {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') sessionId!: string;
  @Column('text') tenantId!: string;
  @Column('text') userId!: string;
  /** As last seen: when they made or resumed it, or `refreshCaller` gave them. */
  @Column('json') caller!: Caller;
  @Column('text', { nullable: true }) requestId!: string | null;
  @Column('text') agent!: string;
  @Column('text') text!: string;
  /** It has this or `at`. */
  @Column('text', { nullable: true }) cron!: string | null;
  @Column('timestamptz', { nullable: true }) at!: Date | null;
  @Column('text') timeZone!: string;
  @Column('text') status!: Schema.ScheduleStatus;
  @Column('text', { nullable: true }) pausedReason!: string | null;

  /** Null unless it is active. It moves on in the transaction that starts the run, so each time has one. */
  @Column('timestamptz', { nullable: true }) nextAt!: Date | null;
  /** When a worker should look at it: `nextAt`, or later while one has claimed it or after a failed start. */
  @Column('timestamptz', { nullable: true }) dueAt!: Date | null;
  @Column('integer') failedStarts!: number;
  @Column('uuid', { nullable: true }) lastRunId!: string | null;
  /** As many as must fail for it to pause, since it was last resumed. */
  @Column('uuid', { array: true }) recentRunIds!: string[];
  @Column('timestamptz') createdAt!: Date;
}

export function activeUntil(nextAt: Date | null): Partial<Schedule> {
  return { status: nextAt ? 'ACTIVE' : 'DONE', nextAt, dueAt: nextAt, failedStarts: 0, pausedReason: null };
}

export function pausedBecause(pausedReason: string | null): Partial<Schedule> {
  return { status: 'PAUSED', nextAt: null, dueAt: null, pausedReason };
}

/** False if no row is as `where` expects. */
export async function changeSchedule(
  db: EntityManager,
  where: FindOptionsWhere<Schedule>,
  fields: Partial<Schedule>,
): Promise<boolean> {
  return (await db.update(Schedule, where, fields as QueryDeepPartialEntity<Schedule>)).affected === 1;
}
