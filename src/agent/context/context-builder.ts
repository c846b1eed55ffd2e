import { Inject, Injectable } from '@nestjs/common';
import type { ChatMessage, ChatRequest } from '../../llm/index.js';
import { beginningOf, Database } from '../../platform/index.js';
import { loadTurns, type RunState, type Turn } from '../../sessions/index.js';
import { functionsOf, type Offer, offerOf } from '../stages/offer.js';
import { LAST_CALL_NOTICE } from '../stages/prompts.js';
import { STAGE, type Stage } from '../stages/stage.js';
import { block } from './blocks.js';
import { ContextImages } from './context-images.js';
import { renderCurrent } from './render-current.js';
import { renderTurn } from './render-turn.js';

const ABILITY_CHARS = 200;

/** Makes a stage's request from the database alone. Turns after the run's own are never in it. */
@Injectable()
export class ContextBuilder {
  /** Earlier turns are read once each time that a worker takes the run. */
  private readonly histories = new WeakMap<RunState, Turn[]>();

  constructor(
    private readonly database: Database,
    private readonly images: ContextImages,
    @Inject(STAGE.execution) private readonly execution: Stage,
  ) {}

  async build(state: RunState, stage: Stage, offer: Offer, last: boolean): Promise<ChatRequest> {
    const history = await this.historyOf(state);
    const messages: ChatMessage[] = [
      ...history.flatMap((turn) => renderTurn(turn, offer)),
      ...renderCurrent(state, stage.name, offer),
    ];
    if (last) messages.push({ role: 'user', text: block('notice', LAST_CALL_NOTICE) });
    return {
      system: this.systemPrompt(state, stage),
      messages: await this.images.addTo(messages, state),
      functions: functionsOf(offer),
    };
  }

  private async historyOf(state: RunState): Promise<Turn[]> {
    const history =
      this.histories.get(state) ?? (await loadTurns(this.database, state.run.sessionId, 1, state.run.turn));
    this.histories.set(state, history);
    return history;
  }

  private systemPrompt({ run }: RunState, stage: Stage): string {
    if (stage.name !== 'intent') return stage.prompt;
    const { tools, clientTools } = offerOf(this.execution, run);
    const abilities = tools.map(
      ({ name, description }) => `- ${name}: ${beginningOf(description.replace(/\s+/g, ' '), ABILITY_CHARS)}`,
    );
    // A client's own words never go into a system prompt, and a name is too short to carry any.
    const inApp = clientTools.map(({ name }) => `- ${name} (in the user's app)`);
    return `${stage.prompt}\n\nWhat execution can do:\n${[...abilities, ...inApp].join('\n') || '(nothing)'}`;
  }
}
