import { isDeepStrictEqual } from 'node:util';
import { sourcesIn } from '../../knowledge/index.js';
import { isOpen, type Message, type RunState, type ToolCall } from '../../sessions/index.js';
import type { Tool, ToolSet } from '../../tools/index.js';
import { type CallResult, notRun, repeated } from './call-results.js';
import { changesByChild, isWrite, mayHaveHappened, type Write, writesAmong } from './writes.js';

/** A model that cycles through a few replies is as stuck as one that repeats the last. */
const LONGEST_LOOP = 3;

type Call = Pick<ToolCall, 'name' | 'args'> & Partial<Pick<ToolCall, 'proposedArgs'>>;

/** Stored arguments are canonical, so two ways of writing one call are equal here. */
export function isSameCall(earlier: Call, call: Call): boolean {
  return (
    earlier.name === call.name &&
    [earlier.args, earlier.proposedArgs].some((args) => isDeepStrictEqual(args, call.args))
  );
}

/**
 * The successful write that this one repeats, with no other write between them. After on and off, a second on is meant.
 * When a whole batch is sent again, though, its calls are not between each other.
 */
export function firstOfRepeat(state: RunState, call: ToolCall): Write | undefined {
  if (!isWrite(call)) return undefined;
  const { calls } = state;
  const before = calls.filter((other) => other.position < call.position && isWrite(other));
  const writes = writesAmong(state, before).filter(({ status }) => status !== 'NOT_RUN' && status !== 'FAILED');
  const first = writes.findLast((other) => other.status === 'SUCCEEDED' && isSameCall(other, call));
  if (!first) return undefined;

  const isSentAgain = (other: Write) =>
    other.messageId === first.messageId &&
    other.messageId !== call.messageId &&
    calls.some((sibling) => sibling.messageId === call.messageId && isSameCall(other, sibling));
  return writes.slice(writes.indexOf(first) + 1).every(isSentAgain) ? first : undefined;
}

/** A follow-up repeats none of the writes that led to it, nor an edit those of the turns that it hid, whatever came between. */
export function doneBeforeThisRun(state: RunState, call: ToolCall): Write | undefined {
  const { followUp, replacing } = state.run.lineage ?? {};
  const inherited = followUp || replacing ? writesAmong(state, []) : [];
  return inherited.findLast((write) => write.status === 'SUCCEEDED' && isSameCall(write, call));
}

/** To ask for another answer is never to ask for one more of anything. */
export function mayRepeatEarlier({ lineage }: RunState['run'], tool: Pick<Tool, 'repeatable'> | undefined): boolean {
  return Boolean(tool?.repeatable) && lineage?.replacing !== 'regenerate';
}

/** A task is handed out again only if its child wrote nothing, and either failed or may now find something new. */
export function repeatedTask(state: RunState, call: ToolCall): CallResult | undefined {
  const first = state.calls.findLast(
    (other) => other.position < call.position && other.startedAt && isSameCall(other, call),
  );
  if (!first) return undefined;
  if (isOpen(first)) return repeated(undefined);
  const wrote = changesByChild(first).some(mayHaveHappened);
  if (first.status !== 'SUCCEEDED') {
    return wrote
      ? notRun(
          'The same task was begun earlier and changed something, so it is not repeated. Ask only for what is left.',
        )
      : undefined;
  }
  const since = state.calls.slice(first.position + 1, call.position).filter(isWrite);
  return wrote || !writesAmong(state, since, []).some(mayHaveHappened)
    ? repeated({ result: first.card?.data })
    : undefined;
}

/** Whether the stage's newest replies are those before them over again, with the same results. */
export function isLooping(state: RunState, tools: Pick<ToolSet, 'find'>): boolean {
  const replies = state.messages.filter(({ stage }) => stage === state.run.stage).slice(-2 * LONGEST_LOOP);
  const rounds = replies.map((reply) => roundOf(state, reply));
  for (let length = 1; 2 * length <= rounds.length; length++) {
    const newest = rounds.slice(-length);
    const isMeant = newest.flat().some(({ name, ran }) => ran && tools.find(name)?.repeatable);
    if (!isMeant && isDeepStrictEqual(newest, rounds.slice(-2 * length, -length))) return true;
  }
  return false;
}

function roundOf({ calls }: RunState, reply: Message) {
  return [
    ...calls
      .filter(({ messageId }) => messageId === reply.id)
      .map(({ name, args, startedAt, card, payload }) => ({
        name,
        args,
        ran: startedAt !== null,
        // The card of a stored result holds its call's id, and passages get new marks each time that they are found.
        result: payload?.payloadSha256 ?? sourcesIn(card?.data)?.map(({ text }) => text) ?? card?.data,
      })),
    ...(reply.controls ?? []).map(({ name, args, result }) => ({ name, args, ran: false, result })),
  ];
}

/** What 1.0.0 stored, or an earlier schema made canonical, must still be known for the same call. */
export async function withCanonicalArgs(state: RunState, call: ToolCall, tools: ToolSet): Promise<RunState> {
  const tool = tools.find(call.name);
  const namesakes = state.calls.filter(({ name }) => name === call.name);
  if (!tool || !isWrite(call) || namesakes.length < 2) return state;

  const canonical = async (other: ToolCall) => {
    const parsed = other.name === call.name && isWrite(other) ? await tool.parse(other.args) : undefined;
    return parsed?.ok ? { ...other, args: parsed.args } : other;
  };
  const { run, messages, approvals, todos, modelCalls } = state;
  return { run, messages, approvals, todos, modelCalls, calls: await Promise.all(state.calls.map(canonical)) };
}
