import { Inject, Injectable } from '@nestjs/common';
import {
  type ChatMessage,
  type ChatRequest,
  estimateTokens,
  IMAGE_TOKENS,
  ModelError,
  textTokens,
} from '../../llm/index.js';
import type { StageName } from '../../platform/index.js';
import { hasEnded, type RunState } from '../../sessions/index.js';
import { functionsOf, type Offer, offerOf } from '../stages/offer.js';
import { LAST_CALL_NOTICE } from '../stages/prompts.js';
import { type Stage, STAGES, type Stages } from '../stages/stage.js';
import { block } from './blocks.js';
import { ContextImages } from './context-images.js';
import { fitContext } from './fit-context.js';
import type { History } from './load-history.js';
import { RecentHistories } from './recent-histories.js';
import { tokensOf } from './shorten.js';
import { isSummaryDue, type SummaryJob } from './summary/summary-plan.js';
import { systemPrompt } from './system-prompt.js';

/** What is known for as long as a worker holds a run. */
interface Memory {
  history: History;
  /** The size of the conversation at the newest request, with nothing left out. */
  tokens: number;
  /** Lower limits, for stages whose provider refused a request as too large. */
  ceilings: Partial<Record<StageName, number>>;
}

/** Makes a stage's request from the database alone. Turns after the run's own are never in it. */
@Injectable()
export class ContextBuilder {
  private readonly memories = new WeakMap<RunState, Memory>();
  private readonly enabled: Stage[];

  constructor(
    private readonly histories: RecentHistories,
    private readonly images: ContextImages,
    @Inject(STAGES) private readonly stages: Stages,
  ) {
    this.enabled = Object.values(stages).filter((stage) => stage.enabled);
  }

  async build(state: RunState, stage: Stage, offer: Offer, last: boolean): Promise<ChatRequest> {
    const memory = await this.memoryOf(state);
    const frame = this.frame(state, stage, offer, last);
    const frameTokens = estimateTokens(frame);
    const room = (memory.ceilings[stage.name] ?? stage.contextTokens) - frameTokens;
    const { history } = memory;
    const images = this.images.countFor(history.turns, state, room);
    const fitted = fitContext({ history, state, stage: stage.name, offer }, room - images * IMAGE_TOKENS);
    memory.tokens = fitted.wholeTokens + images * IMAGE_TOKENS;

    const messages = await this.images.addTo(fitted.messages, state, images);
    const tokens = frameTokens + (messages === fitted.messages ? fitted.tokens : tokensOf(messages));
    if (tokens <= stage.contextTokens) return { ...frame, messages: [...messages, ...frame.messages] };
    throw new ModelError(
      'CONTEXT_TOO_LARGE',
      `This message needs about ${tokens} tokens, ${frameTokens} of them for the prompt and tools, and the ` +
        `${stage.name} stage takes ${stage.contextTokens} (stages.${stage.name}.contextTokens). Send a shorter one.`,
    );
  }

  /** From now on, this run's requests to the stage hold half as much of the conversation as the refused one. */
  async halve(state: RunState, stage: Stage, refused: ChatRequest): Promise<void> {
    const { ceilings } = await this.memoryOf(state);
    ceilings[stage.name] = Math.floor((estimateTokens(refused) + estimateTokens({ ...refused, messages: [] })) / 2);
  }

  /** Asked when a worker is done with a run. Nothing rests on one answer: the next run's end asks again. */
  summaryDue(state: RunState): SummaryJob | undefined {
    const memory = this.memories.get(state);
    if (!memory || !hasEnded(state.run)) return undefined;
    const job = {
      sessionId: state.run.sessionId,
      after: memory.history.summary?.through ?? 0,
      newestTurn: state.run.turn,
      room: Math.min(...this.enabled.map((stage) => this.roomIn(stage, state, memory))),
    };
    return isSummaryDue(job, memory.tokens + textTokens(state.messages.at(-1)?.text ?? '')) ? job : undefined;
  }

  private roomIn(stage: Stage, state: RunState, { ceilings }: Memory): number {
    const frame = this.frame(state, stage, offerOf(stage, state.run), false);
    const limit = ceilings[stage.name] ?? stage.contextTokens;
    // A stage whose tools alone fill its window cannot be helped by summarizing everything.
    return Math.max(limit - estimateTokens(frame), Math.floor(limit / 4));
  }

  /** A request without the conversation. */
  private frame({ run }: RunState, stage: Stage, offer: Offer, last: boolean): ChatRequest {
    const messages: ChatMessage[] = last ? [{ role: 'user', text: block('notice', LAST_CALL_NOTICE) }] : [];
    return { system: systemPrompt(stage, this.stages.execution, run), messages, functions: functionsOf(offer) };
  }

  private async memoryOf(state: RunState): Promise<Memory> {
    let memory = this.memories.get(state);
    if (!memory) {
      const widest = Math.max(...this.enabled.map((stage) => stage.contextTokens));
      const history = await this.histories.before(state.run, widest);
      this.memories.set(state, (memory = { history, tokens: 0, ceilings: {} }));
    }
    return memory;
  }
}
