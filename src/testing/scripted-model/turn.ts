import type { Script, ScriptedCall, ScriptedReply } from './reply.js';
import type { ModelRequest } from './request.js';

/** What the model does with one message, through all three stages. With only an `answer`, it is plain chat. */
export interface ScriptedTurn {
  /** The todos. By default one, if there are calls. They are marked completed along with the last calls. */
  plan?: string[];
  /** One batch, or a list of batches, each made once the one before has its results. */
  calls?: ScriptedCall[] | ScriptedCall[][];
  /** By default `Done.` Use a string if organization is off and intent is on. */
  answer?: ScriptedReply | Script;
}

export function play(turn: ScriptedTurn, request: ModelRequest): ReturnType<Script> {
  const { calls = [], answer = 'Done.' } = turn;
  const todos = turn.plan ?? (calls.length > 0 ? ['Do what was asked'] : undefined);
  if (todos && request.stage === 'intent') return { calls: [{ name: 'plan', args: { todos } }] };

  if (todos && request.stage === 'execution') {
    const [batch, ...later] = batchesLeft(calls, request.results.length);
    if (batch) return { calls: later.length > 0 ? batch : [...batch, ...completing(todos, request)] };
    // When organization follows, what execution says is a note; it must not use up the answer's gates and failures.
    if (hasPlan(request) && typeof answer !== 'string') return 'Nothing more to do.';
  }
  return typeof answer === 'function' ? answer(request) : answer;
}

function batchesLeft(calls: ScriptedCall[] | ScriptedCall[][], results: number): ScriptedCall[][] {
  const batches = calls.every((call) => Array.isArray(call)) ? calls : [calls];
  let made = 0;
  return batches.filter((batch) => (made += batch.length) > results);
}

function completing(todos: string[], request: ModelRequest): ScriptedCall[] {
  const updates = todos.map((_, index) => ({ id: String(index + 1), status: 'completed' }));
  return updates.length > 0 && hasPlan(request) ? [{ name: 'update_todos', args: { updates } }] : [];
}

function hasPlan({ body }: ModelRequest): boolean {
  return JSON.stringify(body.messages.findLast(({ role }) => role === 'user')).includes('<plan>');
}
