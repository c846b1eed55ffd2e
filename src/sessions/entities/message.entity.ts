import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Schema, StageName } from '../../platform/index.js';
import type { MessageDocument, Source } from './passage.js';

/** A call to `plan`, `update_todos` or `search_tools`. An answer that did not fit its schema has one too, with the reason. */
export interface ControlCall {
  id: string;
  /** Its place among all the calls of its reply. */
  index: number;
  name: string;
  args: Record<string, unknown>;
  /** What the model is told. Null until the tool calls of the same reply have ended. */
  result: string | null;
}

/** The user's message, or one whole reply of a model. */
@Entity({ schema: 'tercet', name: 'message' })
export class Message {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') sessionId!: string;
  @Column('uuid') runId!: string;
  @Column('integer') turn!: number;
  /** Its place in the run. The one that started the run is 0. */
  @Column('integer') position!: number;
  @Column('text') role!: Schema.MessageRole;
  @Column('text', { nullable: true }) stage!: StageName | null;
  /** False for a reply with neither text for the user nor a tool call. */
  @Column('boolean') shown!: boolean;
  @Column('text') text!: string;
  /** Whether the length limit cut `text`. Null in a user's message, and in what 1.0.0 stored. */
  @Column('boolean', { nullable: true }) truncated!: boolean | null;
  /** Text that the stage wrote and the user is not shown. */
  @Column('text', { nullable: true }) notes!: string | null;
  @Column('uuid', { array: true, nullable: true }) attachmentIds!: string[] | null;
  @Column('json', { nullable: true }) documents!: MessageDocument[] | null;
  /** The passages that `text` cites. */
  @Column('json', { nullable: true }) sources!: Source[] | null;
  @Column('json', { nullable: true }) controls!: ControlCall[] | null;
  /** What the provider wants back with this reply. Only `llm` reads it. */
  @Column('json', { nullable: true }) replay!: Record<string, unknown> | null;
  @Column('timestamptz') createdAt!: Date;
}
