import { firstThatFit } from '../../knowledge/index.js';
import type { Schema } from '../../platform/index.js';
import { type CallAnswer, type Change, type RunState, type Source, ToolCall } from '../../sessions/index.js';
import { card } from '../../tools/index.js';
import { changesOf, mayHaveHappened } from './writes.js';

const TYPE = 'agent_result_card.v1';
/** More would move the report to storage, out of the parent's sight. */
const SOURCES_BYTES = 10_000;

/** What a parent's model is told of a child run. */
interface Report {
  agent: string;
  answer?: string;
  /** What the answer cites. The parent may cite them too, by the same marks. */
  sources?: Source[];
  code?: string;
  error?: string;
  /** The writes that it proposed, its own children's too. Its answer may be wrong about them, and these are not. */
  changes: Change[];
}

export function isReport(call: Pick<ToolCall, 'card'>): boolean {
  return call.card?.type === TYPE;
}

/** The answer to the call that asked for a child, which has ended. `failure` says why it was cancelled. */
export function reportOn(child: RunState, failure?: Schema.RunFailure): CallAnswer {
  const { run, messages } = child;
  const changes = changesOf(child);
  const { agent } = run;
  if (run.status === 'COMPLETED') {
    const { text: answer = '', sources } = messages.find(({ id }) => id === run.answerId) ?? {};
    return {
      status: 'SUCCEEDED',
      card: card<Report>({
        type: TYPE,
        data: { agent, answer, changes, ...(sources && { sources: firstThatFit(sources, SOURCES_BYTES) }) },
        text: answer,
      }),
    };
  }
  const { code, message } = run.error ?? failure ?? { code: 'CANCELLED', message: 'Its run was cancelled.' };
  const error = `The agent "${agent}" did not finish. ${message}`;
  const done = changes.filter(mayHaveHappened).map(({ tool }) => tool);
  const text = done.length > 0 ? `${error} It had already called ${done.join(', ')}.` : error;
  return { status: 'FAILED', card: card<Report>({ type: TYPE, data: { agent, code, error, changes }, text }) };
}
