import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A conversation. Its row is also the lock under which its runs change and its events are numbered. */
@Entity({ schema: 'tercet', name: 'session' })
export class Session {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') tenantId!: string;
  @Column('text') userId!: string;
  /** The name that an AG-UI client chose for it. */
  @Column('text', { nullable: true }) threadId!: string | null;
  /** That of its newest run. */
  @Column('text') agent!: string;
  /** Set if it only holds a child run of that session's. No user sees it. */
  @Column('uuid', { nullable: true }) parentId!: string | null;
  @Column('text') title!: string;
  /** Null while the title is the beginning of the first message. */
  @Column('text', { nullable: true }) titledBy!: 'user' | 'model' | null;
  @Column('text') timeZone!: string;
  @Column('text') locale!: string;
  /** The tools whose untrusted results it has read. They stay in its history or its summary, so the list only grows. */
  @Column('text', { array: true }) untrusted!: string[];
  /** A run that nobody typed has come since its user last wrote here, or saw it. */
  @Column('boolean') hasNews!: boolean;
  /** How many runs it has had. */
  @Column('integer') turns!: number;
  /** The ids of its unfinished runs, oldest first. Only the first is due, so ending one makes the next due. */
  @Column('uuid', { array: true }) queue!: string[];
  @Column('integer') lastSeq!: number;
  /** Events up to this one have left their table: they are packed, or removed. */
  @Column('integer') prunedSeq!: number;
  /** Nothing more can be removed from the log until this time is older than the retention. Null if the log is empty. */
  @Column('timestamptz', { nullable: true }) oldestEventAt!: Date | null;
  @Column('timestamptz') createdAt!: Date;
  /** When it last accepted a message. */
  @Column('timestamptz') updatedAt!: Date;
}
