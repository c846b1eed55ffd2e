import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { StageName } from '../../platform/index.js';

/** What one reply of a model cost. */
@Entity({ schema: 'tercet', name: 'model_call' })
export class ModelCall {
  @PrimaryColumn('uuid') runId!: string;
  @PrimaryColumn('integer') position!: number;
  @Column('text') stage!: StageName;
  @Column('text') model!: string;
  @Column('integer', { nullable: true }) inputTokens!: number | null;
  @Column('integer', { nullable: true }) outputTokens!: number | null;
  /** Parts of the two above. */
  @Column('integer', { nullable: true }) cachedInputTokens!: number | null;
  @Column('integer', { nullable: true }) reasoningTokens!: number | null;
  @Column('timestamptz') startedAt!: Date;
  @Column('integer', { nullable: true }) firstTokenMs!: number | null;
  @Column('integer') durationMs!: number;
}
