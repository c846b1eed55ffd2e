import { Injectable } from '@nestjs/common';
import { isDeepStrictEqual } from 'node:util';
import { type ChatReply, type ChatRequest, estimateTokens, ModelError } from '../../llm/index.js';
import { type StageName, TercetError } from '../../platform/index.js';
import { rootSessionOf, StandingApprovals } from '../../sessions/index.js';
import { Budgets } from '../budgets/budgets.js';
import { validateCalls } from '../calls/call-policy.js';
import { ToolConnections } from '../calls/tool-connections.js';
import { toolContextOf } from '../calls/tool-context.js';
import { ContextBuilder } from '../context/context-builder.js';
import type { Stage } from '../definitions/agent.js';
import { type Citable, cite, MarkFilter } from '../documents/mark-filter.js';
import { type AvailableTools, splitControls } from '../stages/available-tools.js';
import { recordOutput, writesOutput } from '../stages/output.js';
import { recordReply, type ValidatedReply } from '../transitions/replies.js';
import type { LeasedRun } from '../worker/leased-run.js';
import { tokensSpent } from './next-step.js';
import { ReplySize } from './reply-size.js';
import { outOfTime, RunStopped } from './run-stopped.js';

type TimedReply = ChatReply & Pick<ValidatedReply, 'timing' | 'sources'>;

const NO_USAGE = { inputTokens: null, outputTokens: null, cachedInputTokens: null, reasoningTokens: null };

/** Asks a stage's model for one reply, streams its text, and records it once it is whole. */
@Injectable()
export class ModelStep {
  constructor(
    private readonly context: ContextBuilder,
    private readonly connections: ToolConnections,
    private readonly budgets: Budgets,
    private readonly standing: StandingApprovals,
  ) {}

  async call(leased: LeasedRun, name: StageName, last: boolean): Promise<void> {
    const { agent, record, interrupted } = leased;
    interrupted.throwIfAborted();
    const stage = agent.stages[name];
    leased.commitSoon();

    const { reply, available } = await this.ask(leased, stage, last);
    if (writesOutput(record, name)) return leased.text.finish().then(() => recordOutput(record, reply));
    const { replyCalls } = agent.limits;
    if (reply.calls.length > replyCalls) {
      throw new RunStopped(
        'LIMIT_REACHED',
        `The model made ${reply.calls.length} calls in one reply, and may make ${replyCalls} (limits.replyCalls).`,
      );
    }
    if (last && reply.text === '') {
      throw new ModelError('MODEL_FAILED', `The ${name} stage's model "${reply.model}" gave an empty answer.`);
    }
    const { controls, calls: proposed, rewritten } = splitControls(last ? [] : reply.calls, agent, stage, available);
    const { run } = record;
    const calls = await validateCalls(proposed, {
      agent,
      stage: name,
      available,
      run,
      ruleFor: (tool, input, callId) => this.connections.ruleFor(tool, input, toolContextOf(run, callId, interrupted)),
      isCovered: (call) => this.standing.wouldCover(run, call),
    });
    // An approval rule that was interrupted has not failed.
    if (calls.length > 0) interrupted.throwIfAborted();

    await leased.text.finish();
    recordReply(record, { ...reply, controls, calls, replay: rewritten ? null : reply.replay }, stage.showsText);
  }

  /** A provider need not say why it refuses a request, so each remedy that makes the request lighter gets one try. */
  private async ask(
    leased: LeasedRun,
    stage: Stage,
    last: boolean,
  ): Promise<{ reply: TimedReply; available: AvailableTools }> {
    let { request, available, citable } = await this.context.build(leased, stage, last);
    const withhold = () => this.context.withholdSuspects(leased);
    const halve = () => this.context.halve(leased, stage, request);
    let remedies = [withhold, halve];
    for (;;) {
      try {
        return { reply: await this.stream(leased, stage, request, citable), available };
      } catch (error) {
        if (!(error instanceof ModelError)) throw error;
        const isRefusal = error.code === 'CONTEXT_TOO_LARGE' || error.reason === 'refused';
        if (error.code === 'CONTEXT_TOO_LARGE') remedies = remedies.filter((remedy) => remedy === halve);
        if (!isRefusal) {
          // A refusal can look like an outage. Where the session has failed before, the cause may be in it.
          const failed = error.reason === 'empty' ? [] : await this.context.earlierFailures(leased);
          remedies = remedies.filter((remedy) => (remedy === halve ? failed.at(-1) : failed.includes(true)));
        }

        const refused = request;
        while (isDeepStrictEqual(request.messages, refused.messages)) {
          const remedy = remedies.shift();
          if (!remedy) throw isRefusal ? new ModelError(error.code, error.message, 'refused') : error;
          await remedy();
          const rebuilt = await this.context.build(leased, stage, last);
          if (remedy === withhold || estimateTokens(rebuilt.request) < estimateTokens(refused)) {
            ({ request, available, citable } = rebuilt);
          }
        }
        leased.text.discard();
      }
    }
  }

  /** What the run has spent so far is committed first, so that only the calls in flight go uncounted. */
  private async checkBudgets(leased: LeasedRun): Promise<void> {
    if (!this.budgets.areSet) return;
    await leased.commit();
    try {
      await this.budgets.check(leased.record.run.caller);
    } catch (error) {
      if (!(error instanceof TercetError)) throw error;
      throw new RunStopped(error.code === 'BUDGET_EXCEEDED' ? error.code : 'INTERNAL', error.message);
    }
  }

  private async stream(
    leased: LeasedRun,
    stage: Stage,
    request: ChatRequest,
    citable: Citable | undefined,
  ): Promise<TimedReply> {
    await this.checkBudgets(leased);
    leased.checkTime();
    const { runWorkingMs } = leased.agent.limits;
    const deadline = setTimeout(() => leased.interrupt(outOfTime(runWorkingMs)), runWorkingMs - leased.workedMs);
    const size = new ReplySize(tokensSpent(leased.record), leased.agent.limits);

    const startedAt = new Date();
    const elapsedMs = () => Date.now() - startedAt.getTime();
    let firstTokenMs: number | null = null;
    let marks = citable && new MarkFilter(citable);
    const show = (text: string) => text && leased.text.add(text);
    const restart = () => {
      marks = citable && new MarkFilter(citable);
      leased.text.discard();
    };
    const reply = await stage.model
      .reply(request, {
        sessionId: rootSessionOf(leased.record.run),
        signal: leased.interrupted,
        onText: (delta) => {
          firstTokenMs ??= elapsedMs();
          const tooLong = size.add(delta);
          if (tooLong) leased.interrupt(tooLong);
          else if (stage.showsText) show(marks?.push(delta) ?? delta);
        },
        onRestart: restart,
        onUsage: (usage) => {
          leased.spend(stage.name, usage);
          if (usage.outcome === 'failed') leased.commitSoon();
        },
      })
      .catch((error: unknown): ChatReply => {
        if (!(error instanceof ModelError && error.reason === 'empty' && canHandOver(leased, stage))) throw error;
        restart();
        return { model: stage.model.name, text: '', calls: [], truncated: false, replay: null, ...NO_USAGE };
      })
      .finally(() => clearTimeout(deadline));
    show(marks?.end() ?? '');
    return {
      ...reply,
      ...(citable && cite(reply.text, citable)),
      timing: { startedAt, firstTokenMs, durationMs: elapsedMs() },
    };
  }
}

/** Whether the next stage has something to go on, though this one has nothing more to say. */
function canHandOver({ record }: LeasedRun, stage: Stage): boolean {
  return stage.name === 'intent' || (!stage.showsText && record.calls.length > 0);
}
