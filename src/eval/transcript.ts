import type { Schema } from '../platform/index.js';
import type { EventBody } from '../sessions/index.js';
import type { Card } from '../tools/index.js';

export interface SeenCall {
  id: string;
  name: string;
  args: Record<string, unknown>;
  status: Schema.ToolCallStatus;
  /** What the user was asked to approve, if they were. */
  preview?: Card;
  card?: Card;
}

export interface Question {
  approvalId: string;
  call: SeenCall;
}

/** What one turn's events have said so far. */
export class Transcript {
  status: Schema.RunStatus = 'QUEUED';
  error?: Schema.RunFailure;
  /** The newest message that was whole. */
  answer = '';
  /** Whether the length limit cut it. */
  truncated = false;
  todos: Schema.Todo[] = [];
  questions: Question[] = [];
  readonly events: EventBody[] = [];
  private readonly callsById = new Map<string, SeenCall>();
  /** The text of each message and the arguments of each call, by id. */
  private readonly streamed = new Map<string, string>();

  get calls(): SeenCall[] {
    return [...this.callsById.values()];
  }

  call(id: string): SeenCall {
    const call = this.callsById.get(id);
    if (!call) throw new Error(`An event names the call ${id}, which never started.`);
    return call;
  }

  add(event: EventBody): void {
    this.events.push(event);
    switch (event.type) {
      case 'RUN_STARTED':
        this.status = 'RUNNING';
        return;
      case 'TEXT_MESSAGE_CONTENT':
        return this.append(event.messageId, event.delta);
      case 'TEXT_MESSAGE_END':
        if (event.metadata?.discarded) return;
        this.answer = this.streamed.get(event.messageId) ?? '';
        this.truncated = event.metadata?.truncated ?? false;
        return;
      case 'TOOL_CALL_START': {
        const { toolCallId: id, toolCallName: name } = event;
        this.callsById.set(id, { ...this.callsById.get(id), id, name, args: {}, status: 'PENDING' });
        return;
      }
      case 'TOOL_CALL_ARGS':
        return this.append(event.toolCallId, event.delta);
      case 'TOOL_CALL_END':
        this.call(event.toolCallId).args = JSON.parse(this.streamed.get(event.toolCallId) ?? '{}') as SeenCall['args'];
        return;
      case 'TOOL_CALL_RESULT':
        Object.assign(this.call(event.toolCallId), { ...event.metadata, card: JSON.parse(event.content) as Card });
        return;
      case 'ACTIVITY_SNAPSHOT':
        if (event.activityType === 'todos') this.todos = event.content.todos;
        return;
      case 'CUSTOM':
        if (event.name === 'CardUpdated' && event.value.status) {
          Object.assign(this.call(event.value.toolCallId), { status: event.value.status, card: event.value.card });
        }
        return;
      case 'RUN_ERROR':
        this.status = 'FAILED';
        this.error = { code: event.code, message: event.message };
        return;
      case 'RUN_FINISHED':
        return this.finish(event.outcome);
      default:
    }
  }

  private append(id: string, delta: string): void {
    this.streamed.set(id, (this.streamed.get(id) ?? '') + delta);
  }

  private finish(outcome: Extract<EventBody, { type: 'RUN_FINISHED' }>['outcome']): void {
    const statuses = { success: 'COMPLETED', interrupt: 'AWAITING_APPROVAL', cancelled: 'CANCELLED' } as const;
    this.status = statuses[outcome.type];
    this.questions = (outcome.type === 'interrupt' ? outcome.interrupts : []).map(({ id, toolCallId, metadata }) => {
      const { preview, toolCall: delegated } = metadata;
      if (delegated)
        this.callsById.set(toolCallId, {
          id: toolCallId,
          name: delegated.name,
          args: delegated.args,
          status: 'PENDING',
        });
      return { approvalId: id, call: Object.assign(this.call(toolCallId), { preview }) };
    });
  }
}
