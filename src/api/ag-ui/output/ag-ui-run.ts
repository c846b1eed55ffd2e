import type { Message } from '@ag-ui/core';
import type { StageName } from '../../../platform/index.js';
import {
  type Conversation,
  type EventBody,
  type Interrupt,
  isPause,
  type LoggedEvent,
  type ModelUsage,
  type Outcome,
  type Run,
  toAgUi,
} from '../../../sessions/index.js';
import type { ThreadInput } from '../input/run-agent-input.js';

export type Ending = { outcome: Outcome; usage?: ModelUsage[] | undefined } | { code: string; message: string };

/**
 * Makes one AG-UI run of a session's log. It lasts until the target run ends or any run pauses, since the target cannot
 * go on while one before it waits. It does no I/O: the events gather until they are taken.
 */
export class AgUiRun {
  finished = false;
  private events: object[] = [];
  private step: StageName | undefined;
  private messageId: string | undefined;
  /** Until a snapshot, the client knows nothing of other runs, and cannot be shown the middle of one. */
  private caughtUp = false;

  constructor(
    private readonly ids: ThreadInput,
    readonly target: Pick<Run, 'id' | 'sessionId'> | undefined,
  ) {
    const metadata = target && { sessionId: target.sessionId, runId: target.id };
    this.emit({ type: 'RUN_STARTED', ...ids, protocolVersion: '1.0', metadata });
  }

  take(): object[] {
    return this.events.splice(0);
  }

  /** False if the client needs a snapshot before it can go on. */
  follow(event: LoggedEvent): boolean {
    const { body, runId } = event;
    if (body.type === 'CUSTOM') return true;
    const isTarget = runId === this.target?.id;
    if (!isTarget && !this.caughtUp) return false;

    if (body.type === 'RUN_FINISHED') {
      if (isTarget || isPause(body.outcome)) this.finish({ outcome: body.outcome, usage: body.usage });
    } else if (body.type === 'RUN_ERROR') {
      if (isTarget) this.finish({ code: body.code, message: body.message });
    } else if (body.type !== 'RUN_STARTED') {
      this.track(body);
      this.events.push(toAgUi(event));
    }
    // Clients know nothing of `discarded`, and drop the message only when a snapshot lacks it.
    return !(body.type === 'TEXT_MESSAGE_END' && body.metadata?.discarded);
  }

  /** Brings the client to where the conversation stands: its messages, and then what is open in it. */
  catchUp({ runs, openText }: Conversation, messages: Message[]): void {
    const working = runs.find(({ run }) => run.status === 'RUNNING')?.run;
    this.caughtUp = true;
    this.enter(this.step === working?.stage ? this.step : undefined);
    this.emit({ type: 'MESSAGES_SNAPSHOT', messages });
    this.enter(working?.stage);
    if (!working?.openMessageId) return;
    const messageId = (this.messageId = working.openMessageId);
    this.emit({ type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' });
    if (openText) this.emit({ type: 'TEXT_MESSAGE_CONTENT', messageId, delta: openText });
  }

  finish(ending: Ending): void {
    this.enter(undefined);
    if ('outcome' in ending && ending.outcome.type === 'interrupt') this.showDelegatedCalls(ending.outcome.interrupts);
    this.finished = true;
    this.emit(
      'outcome' in ending ? { type: 'RUN_FINISHED', ...this.ids, ...ending } : { type: 'RUN_ERROR', ...ending },
    );
  }

  /** A client shows an interrupt at its call, and a child's calls are in another log. The next snapshot drops them. */
  private showDelegatedCalls(interrupts: Interrupt[]): void {
    for (const {
      toolCallId,
      metadata: { toolCall },
    } of interrupts) {
      if (!toolCall) continue;
      this.emit({
        type: 'TOOL_CALL_START',
        toolCallId,
        toolCallName: toolCall.name,
        parentMessageId: `${toolCallId}:asked`,
      });
      this.emit({ type: 'TOOL_CALL_ARGS', toolCallId, delta: JSON.stringify(toolCall.args) });
      this.emit({ type: 'TOOL_CALL_END', toolCallId });
    }
  }

  /** Ends any open message, and leaves just this step open. */
  private enter(stepName: StageName | undefined): void {
    if (this.messageId) this.emit({ type: 'TEXT_MESSAGE_END', messageId: this.messageId });
    if (this.step && this.step !== stepName) this.emit({ type: 'STEP_FINISHED', stepName: this.step });
    if (stepName && this.step !== stepName) this.emit({ type: 'STEP_STARTED', stepName });
    [this.messageId, this.step] = [undefined, stepName];
  }

  private track(body: EventBody): void {
    if (body.type === 'STEP_STARTED') this.step = body.stepName;
    else if (body.type === 'STEP_FINISHED') this.step = undefined;
    else if (body.type === 'TEXT_MESSAGE_START') this.messageId = body.messageId;
    else if (body.type === 'TEXT_MESSAGE_END') this.messageId = undefined;
  }

  private emit(event: object): void {
    this.events.push({ ...event, timestamp: Date.now() });
  }
}
