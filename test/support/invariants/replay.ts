import type { EventBody, LoggedEvent, Outcome } from '../../../src/sessions/index.js';

const STAGES = ['intent', 'execution', 'organization'];

/** What a client would make of one run's events, and each event that has no business being where it is. */
export class Replay {
  readonly faults: string[] = [];
  status = 'NOT_QUEUED';
  step: string | null = null;
  openMessageId: string | null = null;
  /** The messages that ended and were kept. */
  readonly texts = new Map<string, string>();
  /** For each call, the status of its result. */
  readonly results = new Map<string, string | null>();

  private openText = '';
  private openCallId: string | null = null;
  private readonly messageIds = new Set<string>();
  private readonly stages = new Set<string>();

  constructor(events: LoggedEvent[]) {
    for (const { seq, body } of events) {
      if (this.take(body)) continue;
      const { status, step, openMessageId } = this;
      const event = JSON.stringify(body).slice(0, 200);
      this.faults.push(`has event ${seq} out of place: ${event} in ${JSON.stringify({ status, step, openMessageId })}`);
      return;
    }
  }

  /** Whether the event fits. */
  private take(event: EventBody): boolean {
    if (event.type === 'CUSTOM' && event.name === 'CardUpdated' && event.value.status) {
      const before = this.results.get(event.value.toolCallId);
      this.results.set(event.value.toolCallId, event.value.status);
      return before === 'DEFERRED' || before === 'OUTCOME_UNKNOWN' || before === event.value.status;
    }
    if (event.type === 'ACTIVITY_SNAPSHOT' && event.activityType === 'progress') {
      const result = this.results.get(event.content.toolCallId);
      return result === null || result === 'DEFERRED';
    }
    if (event.type === 'CUSTOM') {
      return event.name === 'RunQueued' ? this.move(['NOT_QUEUED'], 'QUEUED') : this.status !== 'NOT_QUEUED';
    }
    if (event.type === 'RUN_STARTED') {
      return this.move(
        ['QUEUED', 'AWAITING_APPROVAL', 'AWAITING_CLIENT_TOOL', 'AWAITING_CALLBACK', 'FAILED'],
        'RUNNING',
      );
    }
    if (this.status !== 'RUNNING') return false;

    switch (event.type) {
      case 'RUN_ERROR':
        return this.endStretch('FAILED');
      case 'RUN_FINISHED':
        return this.endStretch(statusAfter(event.outcome));
      case 'STEP_STARTED':
        if (this.step || STAGES.indexOf(event.stepName) !== this.stages.add(event.stepName).size - 1) return false;
        this.step = event.stepName;
        return true;
      case 'STEP_FINISHED':
        if (this.step !== event.stepName || this.openMessageId || this.openCallId) return false;
        this.step = null;
        return true;
      case 'TEXT_MESSAGE_START':
        if (!this.step || this.openMessageId || this.messageIds.has(event.messageId)) return false;
        this.messageIds.add(event.messageId);
        [this.openMessageId, this.openText] = [event.messageId, ''];
        return true;
      case 'TEXT_MESSAGE_CONTENT':
        this.openText += event.delta;
        return this.openMessageId === event.messageId && event.delta !== '';
      case 'TEXT_MESSAGE_END':
        if (this.openMessageId !== event.messageId) return false;
        if (!event.metadata?.discarded) this.texts.set(event.messageId, this.openText);
        this.openMessageId = null;
        return true;
      case 'TOOL_CALL_START':
        if (!this.step || this.openMessageId || this.openCallId || this.results.has(event.toolCallId)) return false;
        this.results.set(event.toolCallId, null);
        this.openCallId = event.toolCallId;
        return true;
      case 'TOOL_CALL_ARGS':
        return this.openCallId === event.toolCallId;
      case 'TOOL_CALL_END':
        if (this.openCallId !== event.toolCallId) return false;
        this.openCallId = null;
        return true;
      case 'TOOL_CALL_RESULT':
        if (this.openCallId || this.results.get(event.toolCallId) !== null) return false;
        this.results.set(event.toolCallId, event.metadata.status);
        return true;
      case 'ACTIVITY_SNAPSHOT':
        return true;
    }
  }

  private endStretch(status: string): boolean {
    if (this.step || (status === 'COMPLETED' && this.stages.size < STAGES.length)) return false;
    return this.move(['RUNNING'], status);
  }

  private move(from: string[], to: string): boolean {
    if (!from.includes(this.status)) return false;
    this.status = to;
    return true;
  }
}

function statusAfter(outcome: Outcome): string {
  if (outcome.type === 'success' && outcome.pendingToolCallIds?.length === 0) return 'AWAITING_CALLBACK';
  if (outcome.type === 'success') return outcome.pendingToolCallIds ? 'AWAITING_CLIENT_TOOL' : 'COMPLETED';
  return outcome.type === 'interrupt' ? 'AWAITING_APPROVAL' : 'CANCELLED';
}
