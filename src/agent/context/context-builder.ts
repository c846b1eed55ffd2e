import { Injectable } from '@nestjs/common';
import { ownerOf } from '../../auth/index.js';
import { Memories, REMEMBER } from '../../knowledge/index.js';
import {
  type ChatMessage,
  type ChatRequest,
  estimateTokens,
  IMAGE_TOKENS,
  ModelError,
  textTokens,
} from '../../llm/index.js';
import { Database, Settings, type StageName } from '../../platform/index.js';
import { hasEnded, loadEarlierCalls, type RunState, type ToolCall } from '../../sessions/index.js';
import type { Agent, Stage } from '../definitions/agent.js';
import type { Citable } from '../documents/mark-filter.js';
import { citableIn } from '../documents/sources.js';
import { type AvailableTools, availableTools, functionsOf, NO_TOOLS } from '../stages/available-tools.js';
import { writesOutput } from '../stages/output.js';
import { LAST_CALL_NOTICE } from '../stages/prompts.js';
import { block } from './blocks.js';
import { ContextImages } from './context-images.js';
import { withEarlierCalls } from './earlier-calls.js';
import { fitContext } from './fit-context.js';
import type { History } from './load-history.js';
import { RecentHistories } from './recent-histories.js';
import { placeFacts } from './remembered.js';
import { closingOf } from './render-current.js';
import { replyRules } from './reply-rules.js';
import { tokensOf } from './shorten.js';
import { isSummaryDue, type SummaryJob } from './summary/summary-plan.js';
import { systemPrompt } from './system-prompt.js';
import { withholdRefused, withholdSuspect } from './withhold.js';

export interface RunContext {
  agent: Agent;
  record: RunState;
}

/** What is known for as long as a worker holds a run. */
interface Known {
  history: History;
  /** Of the turns that the run hid. */
  earlier: ToolCall[];
  /** The size of the conversation at the newest request, with nothing left out. */
  tokens: number;
  /** Lower limits, for stages whose provider refused a request as too large. */
  ceilings: Partial<Record<StageName, number>>;
}

export interface Built {
  request: ChatRequest;
  available: AvailableTools;
  /** Set if the user is shown the reply, and it may have marks. */
  citable: Citable | undefined;
}

/** Makes a stage's request from the database alone. Turns after the run's own are never in it. */
@Injectable()
export class ContextBuilder {
  private readonly known = new WeakMap<RunState, Known>();

  constructor(
    private readonly database: Database,
    private readonly histories: RecentHistories,
    private readonly images: ContextImages,
    private readonly memories: Memories,
    private readonly settings: Settings,
  ) {}

  /** The `last` request of a run is offered nothing, and told to answer. */
  async build(run: RunContext, stage: Stage, last: boolean): Promise<Built> {
    const { agent, record } = run;
    const known = await this.knownOf(run);
    const { history } = known;
    const state = asTold(record, known.earlier);
    const available = last ? NO_TOOLS : availableTools(agent, stage, state, history);
    const frame = frameOf({ agent, record: state }, stage, history, available, last);
    const frameTokens = estimateTokens(frame);
    const room = (known.ceilings[stage.name] ?? stage.contextTokens) - frameTokens;
    const images = this.images.countFor(history.turns, state, room);
    const fitted = fitContext({ history, state, stage: stage.name, available }, room - images * IMAGE_TOKENS);
    known.tokens = fitted.wholeTokens + images * IMAGE_TOKENS;

    const messages = await this.images.addTo(fitted.messages, record, images);
    const tokens = frameTokens + (messages === fitted.messages ? fitted.tokens : tokensOf(messages));
    if (tokens > stage.contextTokens) {
      throw new ModelError(
        'CONTEXT_TOO_LARGE',
        `This message needs about ${tokens} tokens, ${frameTokens} of them for the prompt and tools, and the ` +
          `${stage.name} stage takes ${stage.contextTokens} (stages.${stage.name}.contextTokens). Send a shorter one.`,
      );
    }
    // JSON may rightly hold anything in its strings, so nothing is taken out of it.
    const reading = writesOutput(state, stage.name)
      ? { outputSchema: state.run.outputSchema!, rules: { hiddenTags: [], hiddenCalls: [], mayBeEmpty: false } }
      : { rules: replyRules(agent, stage, available, state, history) };
    const citable = stage.showsText && !writesOutput(state, stage.name) ? citableIn(state, history.turns) : undefined;
    return { request: { ...frame, messages: [...messages, ...frame.messages], ...reading }, available, citable };
  }

  /** For each turn before this run's, oldest first, whether it failed. */
  async earlierFailures(run: RunContext): Promise<boolean[]> {
    return (await this.knownOf(run)).history.turns.map((turn) => turn.run.status === 'FAILED');
  }

  /** From now on, this run's requests leave out the earlier images and unfinished turns. */
  async withholdSuspects(run: RunContext): Promise<void> {
    const known = await this.knownOf(run);
    known.history = { ...known.history, turns: known.history.turns.map(withholdSuspect) };
  }

  /**
   * From now on, this run's requests to the stage hold half as much of the conversation as the refused one. It is halved
   * again for each turn before that was refused even so, or a session far over the provider's limit would never recover.
   */
  async halve(run: RunContext, stage: Stage, refused: ChatRequest): Promise<void> {
    const { ceilings, history } = await this.knownOf(run);
    const halvings = history.turns.length - history.turns.findLastIndex((turn) => !turn.run.refused);
    const frame = estimateTokens({ ...refused, messages: [] });
    ceilings[stage.name] = frame + Math.floor((estimateTokens(refused) - frame) / 2 ** halvings);
  }

  /** Asked when a worker is done with a run. Nothing rests on one answer: the next run's end asks again. */
  summaryDue(run: RunContext): SummaryJob | undefined {
    const { agent, record: state } = run;
    const known = this.known.get(state);
    // A ceiling under which the request was refused again says nothing about the provider's limit.
    if (!known || !hasEnded(state.run) || state.run.error?.refused) return undefined;
    const job = {
      sessionId: state.run.sessionId,
      agent: agent.name,
      ...ownerOf(state.run.caller),
      after: known.history.summary?.through ?? 0,
      newestTurn: state.run.turn,
      room: Math.min(...enabledStages(agent).map((stage) => roomIn(run, stage, known))),
    };
    return isSummaryDue(job, known.tokens + textTokens(state.messages.at(-1)?.text ?? '')) ? job : undefined;
  }

  private async knownOf({ agent, record: state }: RunContext): Promise<Known> {
    let known = this.known.get(state);
    if (!known) {
      const windows = enabledStages(agent).map((stage) => stage.contextTokens);
      const [{ turns, ...history }, memories, earlier] = await Promise.all([
        this.histories.before(state.run, Math.max(...windows)),
        this.settings.memory && agent.tools.find(REMEMBER) ? this.memories.list(state.run) : [],
        loadEarlierCalls(this.database, [state.run]),
      ]);
      const facts = placeFacts(memories, turns, state.run, Math.min(...windows));
      known = {
        history: { ...history, turns: turns.map(withholdRefused), facts },
        earlier: earlier.get(state.run.id) ?? [],
        tokens: 0,
        ceilings: {},
      };
      this.known.set(state, known);
    }
    return known;
  }
}

function asTold(state: RunState, earlier: ToolCall[]): RunState {
  const { run, approvals, todos, modelCalls } = state;
  return earlier.length === 0 ? state : { run, approvals, todos, modelCalls, ...withEarlierCalls(state, earlier) };
}

function enabledStages({ stages }: Agent): Stage[] {
  return Object.values(stages).filter((stage) => stage.enabled);
}

/** A request without the conversation. */
function frameOf(
  run: RunContext,
  stage: Stage,
  history: History,
  available: AvailableTools,
  last: boolean,
): ChatRequest {
  const texts = [block('notice', LAST_CALL_NOTICE), ...(stage.name === 'organization' ? [] : [closingOf(run.record)])];
  const messages: ChatMessage[] = last ? [{ role: 'user', text: texts.join('\n\n') }] : [];
  return { system: systemPrompt(run.agent, stage, run.record, history), messages, functions: functionsOf(available) };
}

function roomIn(run: RunContext, stage: Stage, { history, ceilings }: Known): number {
  const frame = frameOf(run, stage, history, availableTools(run.agent, stage, run.record, history), false);
  const limit = ceilings[stage.name] ?? stage.contextTokens;
  // A stage whose tools alone fill its window cannot be helped by summarizing everything.
  return Math.max(limit - estimateTokens(frame), Math.floor(limit / 4));
}
