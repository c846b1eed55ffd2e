import { type EventBody, isPause, type LoggedEvent, toAgUi } from '../events/event.js';
import type { Loaders } from './loaders.js';
import { stageValue } from './stage-value.js';

type Fields = { __typename: string } & Record<string, unknown>;

/** An event as the GraphQL type that implements `AgentEvent`. A field that is a function is read only if selected. */
export function toAgentEvent(event: LoggedEvent, loaders: Loaders): Fields {
  const { seq, runId, at, body } = event;
  return { seq, type: body.type, runId, timestamp: at, agui: () => toAgUi(event), ...ownFields(event, loaders) };
}

function ownFields({ body, runId }: LoggedEvent, loaders: Loaders): Fields {
  switch (body.type) {
    case 'RUN_STARTED':
      return { __typename: 'RunStarted' };
    case 'STEP_STARTED':
      return { __typename: 'StepStarted', stage: stageValue(body.stepName) };
    case 'STEP_FINISHED':
      return { __typename: 'StepFinished', stage: stageValue(body.stepName) };
    case 'ACTIVITY_SNAPSHOT':
      return { __typename: body.activityType === 'todos' ? 'TodosChanged' : 'ToolProgress', ...body.content };
    case 'TEXT_MESSAGE_START':
      return { __typename: 'TextMessageStart', messageId: body.messageId };
    case 'TEXT_MESSAGE_CONTENT':
      return { __typename: 'TextMessageContent', messageId: body.messageId, delta: body.delta };
    case 'TEXT_MESSAGE_END':
      return {
        __typename: 'TextMessageEnd',
        messageId: body.messageId,
        discarded: body.metadata?.discarded ?? false,
        truncated: body.metadata?.truncated ?? false,
        sources: body.metadata?.sources ?? [],
      };
    case 'TOOL_CALL_START':
      return {
        __typename: 'ToolCallStart',
        messageId: body.parentMessageId,
        toolCallId: body.toolCallId,
        name: body.toolCallName,
      };
    case 'TOOL_CALL_ARGS':
      return { __typename: 'ToolCallArgs', toolCallId: body.toolCallId, delta: body.delta };
    case 'TOOL_CALL_END':
      return { __typename: 'ToolCallEnd', toolCallId: body.toolCallId };
    case 'TOOL_CALL_RESULT':
      return {
        __typename: 'ToolCallResult',
        toolCallId: body.toolCallId,
        status: body.metadata.status,
        card: (): unknown => JSON.parse(body.content),
      };
    case 'RUN_FINISHED': {
      const { outcome } = body;
      const interrupts = outcome.type === 'interrupt' ? outcome.interrupts : [];
      const pending = (outcome.type === 'success' && outcome.pendingToolCallIds) || [];
      return {
        __typename: 'RunFinished',
        outcome: isPause(outcome) ? 'INTERRUPT' : outcome.type.toUpperCase(),
        approvals: () => interrupts.map(({ id }) => loaders.approval.load(id)),
        clientToolCalls: () => pending.map((id) => loaders.toolCall.load(id)),
      };
    }
    case 'RUN_ERROR':
      return { __typename: 'RunError', code: body.code, message: body.message };
    case 'CUSTOM':
      return { __typename: body.name, ...customFields(body, runId, loaders) };
  }
}

function customFields(
  { name, value }: Extract<EventBody, { type: 'CUSTOM' }>,
  runId: string,
  loaders: Loaders,
): object {
  switch (name) {
    case 'RunQueued':
      return {
        requestId: value.requestId,
        trigger: value.trigger ?? 'MESSAGE',
        input: () => loaders.message.load(value.messageId),
        replacedRunIds: value.replacedRunIds ?? [],
        earlierCalls: () =>
          value.replacedRunIds ? loaders.run.load(runId).then((run) => loaders.earlierCalls.load(run)) : [],
      };
    case 'ApprovalDecided':
      return { approval: () => loaders.approval.load(value.approvalId) };
    case 'CardUpdated':
      return value;
  }
}
