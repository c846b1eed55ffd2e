import { Column, Entity, PrimaryColumn, type ValueTransformer } from 'typeorm';
import type { Entry, Series } from './event.js';

/** What a tool call found, so that it can be undone. `before` is null if it created the entry. */
export interface Revision {
  toolCallId: string;
  before: Entry | null;
}

const asIsoString: ValueTransformer = { to: (value: unknown) => value, from: (date: Date) => date.toISOString() };

@Entity({ schema: 'tercet', name: 'calendar_event' })
export class CalendarEventEntity implements Entry {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') tenantId!: string;
  @Column('text') userId!: string;
  @Column('text') title!: string;
  @Column('timestamptz', { transformer: asIsoString }) startAt!: string;
  @Column('timestamptz', { transformer: asIsoString }) endAt!: string;
  @Column('text') timeZone!: string;
  @Column('boolean') allDay!: boolean;
  @Column('text', { nullable: true }) location!: string | null;
  @Column('text', { nullable: true }) description!: string | null;
  @Column('jsonb', { nullable: true }) series!: Series | null;
  /** Oldest first. Only the newest can be undone. */
  @Column('jsonb') history!: Revision[];
  @Column('timestamptz') updatedAt!: Date;
  /** A deleted entry is kept so that the deletion can be undone. */
  @Column('timestamptz', { nullable: true }) deletedAt!: Date | null;
}
