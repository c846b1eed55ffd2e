import type { LoggedEvent, Message, Run, Session, ToolCall } from '../../../src/sessions/index.js';
import { faultsOfEvent } from './ag-ui-event.js';
import { Replay } from './replay.js';

type RunRow = Pick<Run, 'id' | 'status' | 'stage' | 'firstSeq' | 'lastSeq' | 'openMessageId' | 'finishedAt'>;

export interface SessionSnapshot extends Pick<Session, 'id' | 'lastSeq' | 'prunedSeq' | 'queue'> {
  runs: RunRow[];
  messages: Pick<Message, 'id' | 'runId' | 'role' | 'text'>[];
  calls: (Pick<ToolCall, 'id' | 'runId' | 'status'> & { hasCard: boolean })[];
  events: LoggedEvent[];
  /** The run of each pending approval. */
  runsAsking: string[];
}

const ENDED = ['COMPLETED', 'FAILED', 'CANCELLED'];
const OPEN = ['PENDING', 'RUNNING'];

/** Each way in which the session's log is ill formed, or disagrees with its rows. */
export function faultsOfSession(session: SessionSnapshot): string[] {
  const ofRuns = session.runs.flatMap((run) =>
    [...faultsOfRows(session, run), ...faultsOfLog(session, run)].map((fault) => `run ${run.id} ${fault}`),
  );
  const ofEvents = session.events.flatMap(({ body, at }) => faultsOfEvent({ ...body, timestamp: +new Date(at) }));
  return [...faultsOfOrder(session), ...ofRuns, ...ofEvents];
}

function* faultsOfOrder({ events, prunedSeq, lastSeq, runs, queue }: SessionSnapshot): Iterable<string> {
  if (events.length !== lastSeq - prunedSeq || events.some(({ seq }, index) => seq !== prunedSeq + 1 + index)) {
    yield `the log does not hold exactly the events ${prunedSeq + 1} to ${lastSeq}`;
  }
  const unfinished = runs.filter(({ status }) => !ENDED.includes(status));
  const ids = unfinished.map(({ id }) => id).join();
  if (ids !== queue.join()) yield `the queue is [${queue.join()}], but the unfinished runs are [${ids}]`;
  for (const { id, status } of unfinished.slice(1)) if (status !== 'QUEUED') yield `run ${id} is ${status} out of turn`;
}

function* faultsOfRows({ messages, calls, runsAsking }: SessionSnapshot, run: RunRow): Iterable<string> {
  const ended = ENDED.includes(run.status);
  if (ended !== (run.finishedAt !== null)) yield `is ${run.status}, with finishedAt ${String(run.finishedAt)}`;
  if (runsAsking.includes(run.id) !== (run.status === 'AWAITING_APPROVAL')) {
    yield `is ${run.status}, and has ${runsAsking.includes(run.id) ? 'a' : 'no'} pending approval`;
  }
  const asked = messages.filter(({ runId, role }) => runId === run.id && role !== 'ASSISTANT').length;
  if (asked !== 1) yield `has ${asked} messages that started it`;
  for (const { id, status, hasCard } of calls.filter(({ runId }) => runId === run.id)) {
    if (ended && OPEN.includes(status)) yield `has ended, but its call ${id} is ${status}`;
    if (hasCard === OPEN.includes(status)) yield `has the ${status} call ${id} ${hasCard ? 'with' : 'without'} a card`;
  }
}

function* faultsOfLog({ events, prunedSeq, messages, calls }: SessionSnapshot, run: RunRow): Iterable<string> {
  const own = events.filter(({ runId }) => runId === run.id);
  if (run.firstSeq <= prunedSeq) {
    // What is left can only be from a retry.
    const first = own.find(({ body }) => body.type !== 'CUSTOM' && body.type !== 'ACTIVITY_SNAPSHOT');
    if (first && first.body.type !== 'RUN_STARTED') yield 'has lost some of its events, and not all';
    return;
  }
  const replay = new Replay(own);
  yield* replay.faults;

  // Neither an expiry, a retry nor a client's answer says in the log that the run is queued again.
  const requeued = run.status === 'QUEUED' && !['RUNNING', 'COMPLETED', 'CANCELLED'].includes(replay.status);
  if (replay.status !== run.status && !requeued) yield `is ${run.status}, but by its events ${replay.status}`;
  if (run.status === 'RUNNING' && replay.step !== run.stage) yield `is in ${run.stage}, but its step is ${replay.step}`;
  if (replay.openMessageId !== run.openMessageId) yield `disagrees with its events on the message being streamed`;

  const stored = messages.filter(({ runId, role, text }) => runId === run.id && role === 'ASSISTANT' && text !== '');
  const texts = JSON.stringify(stored.map(({ id, text }) => [id, text]));
  if (texts !== JSON.stringify([...replay.texts])) yield 'has stored other messages than it streamed';

  const statuses = calls
    .filter(({ runId }) => runId === run.id)
    .map(({ id, status }) => [id, OPEN.includes(status) ? null : status]);
  const [rows, results] = [statuses, [...replay.results]].map((list) => JSON.stringify(list));
  if (rows !== results) yield `has the calls ${rows}, but the results ${results}`;
}
