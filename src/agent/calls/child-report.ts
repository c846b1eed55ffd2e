import { beginningOf, type Schema } from '../../platform/index.js';
import type { CallAnswer, RunState, ToolCall } from '../../sessions/index.js';
import { card } from '../../tools/index.js';
import { isRepeat } from './call-results.js';
import { isWrite } from './repeats.js';

const TYPE = 'agent_result_card.v1';
const RESULT_CHARS = 300;

/** What a parent's model is told of a child run. */
interface Report {
  agent: string;
  answer?: string;
  code?: string;
  error?: string;
  /** The writes that it proposed, its own children's too. Its answer may be wrong about them, and these are not. */
  changes: { tool: string; args: unknown; status: Schema.ToolCallStatus; result: string }[];
}

/** The answer to the call that asked for a child, which has ended. `failure` says why it was cancelled. */
export function reportOn({ run, messages, calls }: RunState, failure?: Schema.RunFailure): CallAnswer {
  const changes = calls.filter((call) => isWrite(call) && !isRepeat(call)).flatMap(changesOf);
  const { agent } = run;
  if (run.status === 'COMPLETED') {
    const answer = messages.find(({ id }) => id === run.answerId)?.text ?? '';
    return { status: 'SUCCEEDED', card: card<Report>({ type: TYPE, data: { agent, answer, changes }, text: answer }) };
  }
  const { code, message } = run.error ?? failure ?? { code: 'CANCELLED', message: 'Its run was cancelled.' };
  const error = `The agent "${agent}" did not finish. ${message}`;
  const done = changes.filter(mayHaveHappened).map(({ tool }) => tool);
  const text = done.length > 0 ? `${error} It had already called ${done.join(', ')}.` : error;
  return { status: 'FAILED', card: card<Report>({ type: TYPE, data: { agent, code, error, changes }, text }) };
}

/** A new child knows nothing of the last one, and would make its changes again. */
export function failedAfterAChange(call: ToolCall): boolean {
  return call.effect === 'agent' && call.status === 'FAILED' && changesOf(call).some(mayHaveHappened);
}

function changesOf({ effect, name, args, status, card: result }: ToolCall): Report['changes'] {
  if (effect === 'agent' && result?.type === TYPE) return (result.data as Report).changes;
  return [{ tool: name, args, status, result: beginningOf(result?.text ?? '', RESULT_CHARS) }];
}

function mayHaveHappened({ status }: Report['changes'][number]): boolean {
  return status === 'SUCCEEDED' || status === 'OUTCOME_UNKNOWN';
}
