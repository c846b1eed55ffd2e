import { Injectable, type OnModuleInit } from '@nestjs/common';
import { type Caller, can } from '../../auth/index.js';
import { NotYet, Outbox } from '../../outbox/index.js';
import {
  beginningOf,
  Database,
  notFound,
  parseId,
  type Schema,
  Settings,
  storableText,
  TercetError,
} from '../../platform/index.js';
import { loadRun, rootSessionOf, Run, ToolCall } from '../../sessions/index.js';
import { type Card, jsonCard, takeImages } from '../../tools/index.js';
import { type CallResult, didNotHappen, resultOfAnswer, succeeded } from '../calls/call-results.js';
import { ToolConnections } from '../calls/tool-connections.js';
import { approvedContextOf } from '../calls/tool-context.js';
import { checkSize } from '../commands/check-size.js';
import { SessionLock } from '../commands/session-lock.js';
import { Agents } from '../definitions/agents.js';
import { splitResult } from '../results/split-result.js';
import { isStoringData, storedResultCard } from '../results/stored-result-card.js';
import { Callbacks } from '../tasks/callbacks.js';
import { Tasks } from '../tasks/tasks.js';
import { amendCall } from '../transitions/calls.js';
import { reconcile } from './reconcile.js';

/** A call that a cancel cut off may still be on its way for a moment. */
const RECONCILE_AFTER_MS = 3000;
const ARGS_CHARS = 300;

// A summary that was written since the call still says that its outcome is unknown.
const AMEND_SUMMARY = `UPDATE tercet.summary SET text = text || $3 WHERE "sessionId" = $1 AND through >= $2`;

const FIND = `
  SELECT coalesce(held.id, call.id) AS id, coalesce(held."runId", call."runId") AS "runId"
  FROM tercet.tool_call call LEFT JOIN tercet.run task ON task.id = call."taskId"
    LEFT JOIN tercet.tool_call held ON held."sessionId" = task."sessionId"
  WHERE call.id = $1`;

/** Settles calls that may or may not have happened, by their tool's word or an admin's. None is ever made again. */
@Injectable()
export class UnknownOutcomes implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly lock: SessionLock,
    private readonly outbox: Outbox,
    private readonly agents: Agents,
    private readonly connections: ToolConnections,
    private readonly tasks: Tasks,
    private readonly callbacks: Callbacks,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    this.outbox.receive('call.reconcile', ({ runId, toolCallId }, signal) => this.askTool(runId, toolCallId, signal), {
      delayMs: RECONCILE_AFTER_MS,
    });
  }

  /** The id may be that of a task's call or of its parent's copy. A repeat changes nothing. */
  async resolve(admin: Caller, { toolCallId, happened, note }: Schema.MutationResolveOutcomeArgs): Promise<ToolCall> {
    checkSize('note', note?.length ?? 0, this.settings.limits);
    const id = parseId(toolCallId, 'toolCallId');
    const [found] = await this.database.query<Pick<ToolCall, 'id' | 'runId'>>(FIND, [id]);
    const state = found && (await loadRun(this.database, found.runId));
    if (!state || !can(admin, 'outcome.settle', state.run)) throw notFound('tool call', toolCallId);

    const result = byAdmin(happened, storableText(note?.trim() ?? ''));
    const call = await this.settle(state.run, found.id, result, admin).catch((error: unknown) => {
      throw error instanceof NotYet
        ? new TercetError('CONFLICT', 'Its run is still at work. Try again shortly.')
        : error;
    });
    if (call.status !== result.status) {
      throw new TercetError('CONFLICT', `The outcome of the call is not unknown: it is ${call.status}.`);
    }
    // So that the admin finds the user's card changed at once. If this fails, the outbox does it.
    await this.tasks.passUp(state.run.id).catch(() => undefined);
    return found.id === id ? call : this.database.manager.findOneByOrFail(ToolCall, { id });
  }

  private async askTool(runId: string, callId: string, signal: AbortSignal): Promise<void> {
    const state = await loadRun(this.database, runId);
    const call = state?.calls.find(({ id, status }) => id === callId && status === 'OUTCOME_UNKNOWN');
    if (!state || !call) return;
    const { run } = state;
    const posted = call.runsAs === 'callback' && (await this.callbacks.untakenAnswerOf(run));
    if (posted) {
      await this.settle(run, callId, resultOfAnswer(posted, call), null);
      return;
    }
    if (!this.agents.knows(run.agent)) throw new NotYet();
    const tool = await this.agents.findTool(run.agent, run.caller, call.name);
    if (!tool?.canReconcile) return;
    const result = await reconcile(tool, call, approvedContextOf(state, call, signal), this.connections);
    if (!result) throw new NotYet();
    await this.settle(run, callId, result, null);
  }

  /** The first to settle it stands. Returns the call as it then is. */
  private async settle(run: Run, callId: string, result: CallResult, actor: Caller | null): Promise<ToolCall> {
    const settled = await this.lock.with(run.sessionId, async (session) => {
      const record = await session.loadAtRest(run.id);
      const call = record.calls.find(({ id }) => id === callId)!;
      if (call.status !== 'OUTCOME_UNKNOWN') return call;

      const happened = result.status === 'SUCCEEDED';
      amendCall(record, call, { ...result, card: this.fitInRow(call, result.card), finishedAt: new Date() });
      record.audit(happened ? 'outcome.happened' : 'outcome.did_not_happen', actor, call);
      if (!happened) record.refund(call);
      const line = `\nThe call to ${call.name} with ${beginningOf(JSON.stringify(call.args), ARGS_CHARS)} whose outcome was unknown ${happened ? 'did' : 'did not'} happen.`;
      await session.transaction.query(AMEND_SUMMARY, [rootSessionOf(run), run.parentId ? 1 : run.turn, line]);
      return record.calls[call.position];
    });
    if (!settled) throw notFound('tool call', callId);
    return settled;
  }

  /** Only a worker that has the run can store the rest of a large result. */
  private fitInRow(call: ToolCall, whole: Card): Card {
    const { card } = splitResult(call, takeImages(whole).card, this.settings.limits.inlineResultBytes);
    const cut = { id: call.id, card };
    return isStoringData(cut) ? storedResultCard({ ...cut.card.data, state: 'NOT_KEPT' }, card.actions) : card;
  }
}

function byAdmin(happened: boolean, note: string): CallResult {
  const finding = `An admin has checked, and it ${happened ? 'did' : 'did not'} happen.${note && ` They noted: ${note}`}`;
  return happened ? succeeded({ ...jsonCard({ done: true, note: finding }), text: finding }) : didNotHappen(finding);
}
