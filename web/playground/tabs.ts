const DAY_MS = 86_400_000;

const detected = Intl.DateTimeFormat().resolvedOptions().timeZone;
const timeZone = detected === 'Etc/Unknown' ? undefined : detected;
const day = (fromToday: number) => `${new Date(Date.now() + fromToday * DAY_MS).toISOString().slice(0, 10)}T00:00:00Z`;

function tab(query: string, variables: object) {
  return { query: `${query.trim()}\n`, variables: JSON.stringify(variables, null, 2) };
}

export const TABS = [
  tab(
    `
# Run the tabs from left to right, with Ctrl-Enter.
# A variable such as "{{runId}}" stands for the
# last id of that name in any result.
#
# To go on in the same session, add
# "sessionId": "{{sessionId}}" to the input.
mutation Chat($input: StartRunInput!) {
  startRun(input: $input) {
    runId: id
    sessionId
    status
  }
}`,
    { input: { text: 'Lunch with Bo tomorrow at noon', timeZone } },
  ),
  tab(
    `
# Replays the run's events, then follows it.
subscription Follow($runId: ID!) {
  runEvents(runId: $runId) {
    seq
    type
    ... on StepStarted { stage }
    ... on TodosChanged { todos { title } }
    ... on TextMessageContent { delta }
    ... on ToolCallStart { toolCallId name }
    ... on ToolCallResult { card { text } }
    ... on RunError { code message }
    ... on RunFinished {
      outcome
      approvals {
        approvalId: id
        preview { text }
      }
    }
  }
}`,
    { runId: '{{runId}}' },
  ),
  tab(
    `
# Decides the approval that Follow showed.
# Run Follow again to see the rest of the run.
mutation Approve($input: ResumeRunInput!) {
  resumeRun(input: $input) {
    status
    approvals { status }
  }
}`,
    { input: { runId: '{{runId}}', decisions: [{ approvalId: '{{approvalId}}', approve: true }] } },
  ),
  tab(
    `
query History($sessionId: ID!) {
  session(id: $sessionId) {
    title
    messages {
      nodes {
        role
        text
        toolCalls { name status card { text } }
      }
    }
  }
}`,
    { sessionId: '{{sessionId}}' },
  ),
  tab(
    `
query Calendar($from: DateTime!, $to: DateTime!) {
  calendarEvents(from: $from, to: $to) {
    title
    startAt
    endAt
    timeZone
  }
}`,
    { from: day(-1), to: day(90) },
  ),
  tab(
    `
# For admins.
query Runs($filter: RunFilter) {
  adminRuns(filter: $filter, first: 10) {
    nodes {
      id
      userId
      status
      createdAt
      input { text }
    }
    pageInfo { hasNextPage endCursor }
  }
  adminPendingApprovals(first: 10) {
    nodes { id expiresAt preview { text } }
  }
  adminUnknownOutcomes(first: 10) {
    nodes { name args run { id userId } }
  }
}`,
    { filter: { statuses: null, userId: null, from: null } },
  ),
  tab(
    `
# For admins.
query Timeline($runId: ID!) {
  adminTimeline(runId: $runId) {
    __typename
    durationMs
    ... on StageEntry { stage }
    ... on ModelCallEntry { model inputTokens outputTokens }
    ... on ToolCallEntry { toolCall { name args status } }
    ... on ApprovalEntry { approval { status decidedBy } }
    ... on ErrorEntry { code message }
  }
}`,
    { runId: '{{runId}}' },
  ),
];
