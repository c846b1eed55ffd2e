/** What REST shows of each GraphQL type. A fragment has the name of its type. */
export const FRAGMENTS = `
  fragment Run on Run {
    id sessionId rootSessionId requestId agent trigger status output createdAt finishedAt
    replaced rating ratingComment
    earlierCalls { ...ToolCall }
    parent { id }
    input { ...Message }
    answer { ...Message }
    todos { key title status }
    toolCalls { ...ToolCall }
    approvals { ...Approval }
    usage { stage model modelCalls inputTokens outputTokens cachedInputTokens reasoningTokens }
    error { code message }
  }
  fragment Session on Session { id threadId title agent createdAt updatedAt hasNews }
  fragment Message on Message {
    id role text truncated createdAt
    attachments { ...Attachment }
    sources { ...Passage }
    toolCalls { ...ToolCall }
  }
  fragment ToolCall on ToolCall {
    id name args status
    progress { text fraction }
    childRun { id agent status }
    card { ...Card }
    payload { storageBucket storagePath payloadSha256 size url }
  }
  fragment Approval on Approval {
    id sessionId runId status inputSchema createdAt expiresAt decidedBy decidedAt
    toolName requestedBy mayDecide editable mayStand amount afterUntrusted
    approvers { roles users }
    toolCall { ...ToolCall }
    preview { ...Card }
  }
  fragment RunPage on RunPage {
    nodes { ...Run }
    pageInfo { hasNextPage endCursor }
  }
  fragment Schedule on Schedule {
    id sessionId agent text cron at timeZone status pausedReason nextAt createdAt
    lastRun { id status }
  }
  fragment ApprovalPage on ApprovalPage {
    nodes { ...Approval }
    pageInfo { hasNextPage endCursor }
  }
  fragment StandingApproval on StandingApproval {
    id toolName createdAt expiresAt maxCalls callsUsed maxAmount amountUsed
  }
  fragment Card on Card {
    type version data text
    actions { key label url }
    images { ...Attachment }
  }
  fragment Attachment on Attachment { id name mimeType size url }
  fragment Passage on Passage {
    mark text page sheet position
    document { id key title url attached }
  }
  fragment Agent on Agent { name description }
  fragment Transcription on Transcription { transcript }
  fragment ServerConnection on ServerConnection { server connected signInUrl }
`;
