import type { INestApplicationContext } from '@nestjs/common';
import { PerformCardActionCommand, ResumeRunCommand, StartRunCommand } from '../agent/index.js';
import type { Caller } from '../auth/index.js';
import { Database, notFound, type Schema } from '../platform/index.js';
import { EventReader, findChildren, loadRun, type Run, type RunState } from '../sessions/index.js';
import type { Card } from '../tools/index.js';

export interface TestCall {
  id: string;
  name: string;
  args: Record<string, unknown>;
  status: Schema.ToolCallStatus;
  card: Card | null;
  /** For a call to `ask_NAME`. */
  childRun?: TestRun;
}

/** A run that has paused or ended. */
export interface TestRun {
  id: string;
  sessionId: string;
  agent: string;
  status: Schema.RunStatus;
  answer: string | null;
  error: { code: string; message: string } | null;
  toolCalls: TestCall[];
  /** What it waits for. */
  approvals: { id: string; toolCallId: string; preview: Card }[];
}

type MessageOptions = Pick<Partial<Schema.StartRunInput>, 'sessionId' | 'agent' | 'timeZone' | 'locale' | 'context'> & {
  /** The time that the model is told. */
  now?: Date;
};

/** Someone talking to a `TestTercet`. Each method resolves once the run has paused or ended. */
export class TestUser {
  constructor(
    private readonly app: INestApplicationContext,
    readonly caller: Caller,
    private readonly closed: AbortSignal,
  ) {}

  async send(text: string, options: MessageOptions = {}): Promise<TestRun> {
    const run = await this.app.get(StartRunCommand).execute(this.caller, { text, ...options });
    return this.settled(run, 0);
  }

  /** Approves all that the run waits for. */
  approve(run: TestRun, editedArgs?: Record<string, unknown>): Promise<TestRun> {
    return this.decide(run, { approve: true, editedArgs });
  }

  reject(run: TestRun, reason?: string): Promise<TestRun> {
    return this.decide(run, { approve: false, reason });
  }

  /** Presses a button on the call's card, and resolves with the new card. */
  press(call: Pick<TestCall, 'id'>, key: string): Promise<Card> {
    return this.app.get(PerformCardActionCommand).execute(this.caller, call.id, key);
  }

  private async decide({ id, approvals }: TestRun, decision: Omit<Schema.DecisionInput, 'approvalId'>) {
    const pausedAt = (await this.load(id)).run.lastSeq;
    const decisions = approvals.map((approval) => ({ approvalId: approval.id, ...decision }));
    return this.settled(await this.app.get(ResumeRunCommand).execute(this.caller, { runId: id, decisions }), pausedAt);
  }

  private async settled(run: Run, after: number): Promise<TestRun> {
    for await (const events of this.app.get(EventReader).followRun(run, after, this.closed)) {
      if (events.some(({ body }) => body.type === 'RUN_FINISHED' || body.type === 'RUN_ERROR')) break;
    }
    this.closed.throwIfAborted();
    return this.view(run.id);
  }

  private async view(runId: string): Promise<TestRun> {
    const view = viewOf(await this.load(runId));
    for (const call of view.toolCalls) {
      const [child] = await findChildren(this.app.get(Database), [call.id]);
      if (child) call.childRun = await this.view(child.id);
    }
    return view;
  }

  private async load(runId: string): Promise<RunState> {
    const state = await loadRun(this.app.get(Database), runId);
    if (!state) throw notFound('run', runId);
    return state;
  }
}

function viewOf({ run, messages, calls, approvals }: RunState): TestRun {
  return {
    id: run.id,
    sessionId: run.sessionId,
    agent: run.agent,
    status: run.status,
    answer: messages.find(({ id }) => id === run.answerId)?.text ?? null,
    error: run.error && { code: run.error.code, message: run.error.message },
    toolCalls: calls.map(({ id, name, args, status, card }) => ({ id, name, args, status, card })),
    approvals: approvals
      .filter(({ status }) => status === 'PENDING')
      .map(({ id, toolCallId, preview }) => ({ id, toolCallId, preview })),
  };
}
