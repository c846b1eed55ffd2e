export const CARD = 'type version data text actions { key label url }';
export const TOOL_CALL = `id name args status card { ${CARD} }`;
export const APPROVAL = `id runId sessionId status expiresAt decidedBy toolCall { ${TOOL_CALL} } preview { ${CARD} }`;
export const MESSAGE = `id role text toolCalls { ${TOOL_CALL} }`;
export const CALENDAR_EVENT = 'id seriesId title startAt endAt timeZone allDay location description recurrence';

export const RUN = `
  id sessionId requestId status createdAt finishedAt
  input { id text } answer { id text } error { code message }
  todos { key title status } toolCalls { ${TOOL_CALL} } approvals { ${APPROVAL} }
  usage { stage model modelCalls inputTokens outputTokens }`;

export const EVENT = `
  __typename seq type runId timestamp agui
  ... on RunQueued { requestId input { id text } }
  ... on StepStarted { stage }
  ... on StepFinished { stage }
  ... on TodosChanged { todos { key title status } }
  ... on TextMessageStart { messageId }
  ... on TextMessageContent { messageId delta }
  ... on TextMessageEnd { messageId discarded }
  ... on ToolCallStart { messageId toolCallId name }
  ... on ToolCallArgs { toolCallId delta }
  ... on ToolCallEnd { toolCallId }
  ... on ToolCallResult { toolCallId status card { ${CARD} } }
  ... on ToolProgress { toolCallId text fraction }
  ... on ApprovalDecided { approval { ${APPROVAL} } }
  ... on CardUpdated { toolCallId card { ${CARD} } }
  ... on RunFinished { outcome approvals { ${APPROVAL} } }
  ... on RunError { code message }`;
