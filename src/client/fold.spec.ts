import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { EMPTY_CONVERSATION, fold } from './fold.js';
import { withEarlier } from './history.js';

const cardOf = (text) => ({ type: 'json_card.v1', version: 'v1', data: { text }, text, actions: [] });

/** Plays a session as the server would, and keeps what a query would have returned after each event. */
class Session {
  log = [];
  histories = [[]];
  cursors = [0];
  private runs = [];
  private ids = 0;

  emit(run, __typename, fields = {}) {
    this.log.push(structuredClone({ __typename, seq: this.log.length + 1, runId: run.id, ...fields }));
    const unfinished = this.runs.find(({ status }) => !['COMPLETED', 'CANCELLED', 'FAILED'].includes(status));
    this.cursors.push(unfinished ? unfinished.firstSeq - 1 : this.log.length);
    const page = this.runs.flatMap(({ messages, id, status, todos, approvals, error }) =>
      messages.map((message) => ({ ...message, run: { id, status, todos, approvals, error } })),
    );
    this.histories.push(structuredClone(page));
  }

  queue() {
    const input = { id: this.id(), text: 'Hi', attachments: [] };
    const messages = [{ ...input, role: 'USER', toolCalls: [] }];
    const state = { status: 'QUEUED', todos: [], approvals: [], error: null };
    const run = { id: this.id(), firstSeq: this.log.length + 1, messages, ...state };
    this.runs.push(run);
    this.emit(run, 'RunQueued', { input });
    return run;
  }

  start(run) {
    Object.assign(run, { status: 'RUNNING', error: null });
    this.emit(run, 'RunStarted');
    this.emit(run, 'StepStarted', { stage: 'EXECUTION' });
  }

  reply(run, { deltas, discarded, call }) {
    const message = { id: this.id(), role: 'ASSISTANT', text: deltas.join(''), attachments: [], toolCalls: [] };
    const messageId = message.id;
    if (deltas.length > 0) {
      this.emit(run, 'TextMessageStart', { messageId });
      for (const delta of deltas) this.emit(run, 'TextMessageContent', { messageId, delta });
      if (!discarded) run.messages.push(message);
      this.emit(run, 'TextMessageEnd', { messageId, discarded });
    }
    if (discarded || !call) return;
    if (deltas.length === 0) run.messages.push(message);
    this.call(run, message, call);
  }

  private call(run, message, kind) {
    const call = { id: this.id(), name: 'book', args: { seats: 2 }, status: 'PENDING', card: null };
    const toolCallId = call.id;
    message.toolCalls.push(call);
    this.emit(run, 'ToolCallStart', { messageId: message.id, toolCallId, name: call.name });
    for (const delta of ['{"seats"', ':2}']) this.emit(run, 'ToolCallArgs', { toolCallId, delta });
    this.emit(run, 'ToolCallEnd', { toolCallId });
    if (kind !== 'read') this.ask(run, call, kind);
    Object.assign(call, { status: kind === 'rejected' ? 'NOT_RUN' : 'SUCCEEDED', card: cardOf('done') });
    this.emit(run, 'ToolCallResult', { toolCallId, status: call.status, card: call.card });
    if (kind !== 'undone') return;
    call.card = cardOf('undone');
    this.emit(run, 'CardUpdated', { toolCallId, card: call.card });
  }

  private ask(run, call, kind) {
    const toolCall = { id: call.id, name: call.name, args: call.args };
    const approval = { id: this.id(), runId: run.id, status: 'PENDING', preview: cardOf('preview'), toolCall };
    run.approvals.push(approval);
    run.status = 'AWAITING_APPROVAL';
    this.emit(run, 'RunFinished', { outcome: 'INTERRUPT', approvals: [approval] });
    if (kind === 'edited') call.args = toolCall.args = { seats: 3 };
    approval.status = kind === 'rejected' ? 'REJECTED' : 'APPROVED';
    run.status = 'QUEUED';
    this.emit(run, 'ApprovalDecided', { approval });
    this.start(run);
  }

  plan(run) {
    run.todos = [...run.todos, { key: this.id(), title: 'Book', status: 'PENDING' }];
    this.emit(run, 'TodosChanged', { todos: run.todos });
  }

  end(run, status) {
    const error = status === 'FAILED' ? { code: 'MODEL_FAILED', message: 'No answer.' } : null;
    Object.assign(run, { status, error });
    if (error) this.emit(run, 'RunError', error);
    else this.emit(run, 'RunFinished', { outcome: status === 'COMPLETED' ? 'SUCCESS' : status, approvals: [] });
  }

  private id() {
    return `id${++this.ids}`;
  }
}

const step = fc.oneof(
  fc.constantFrom('plan', 'queue the next', 'fail and retry', 'unknown event'),
  fc.record({
    deltas: fc.array(fc.string({ minLength: 1, maxLength: 3 }), { maxLength: 3 }),
    discarded: fc.boolean(),
    call: fc.constantFrom(null, 'read', 'approved', 'rejected', 'edited', 'undone'),
  }),
);
const script = fc.record({
  steps: fc.array(step, { maxLength: 5 }),
  end: fc.constantFrom('COMPLETED', 'CANCELLED', 'FAILED'),
});

const sessions = fc.array(script, { minLength: 1, maxLength: 3 }).map((scripts) => {
  const session = new Session();
  let next;
  for (const { steps, end } of scripts) {
    const run = next ?? session.queue();
    next = undefined;
    session.start(run);
    for (const step of steps) {
      if (step === 'plan') session.plan(run);
      else if (step === 'queue the next') next ??= session.queue();
      else if (step === 'unknown event') session.emit(run, 'FromTheFuture');
      else if (step === 'fail and retry') {
        session.end(run, 'FAILED');
        session.start(run);
      } else session.reply(run, step);
    }
    session.end(run, end);
  }
  return session;
});

/** A reload reads the cursor at one moment, and the messages at that or a later one. */
const reloads = fc.tuple(sessions, fc.nat(), fc.nat()).map(([session, a, b]) => {
  const [first, second] = [a, b].map((n) => n % session.histories.length).sort((x, y) => x - y);
  const loaded = { turns: withEarlier([], session.histories[second]), cursor: session.cursors[first] };
  return { log: session.log, loaded };
});

const seeded = { seed: 7, numRuns: 150 };

describe('fold', () => {
  it('gives one who stayed what the server stored', () => {
    fc.assert(
      fc.property(sessions, ({ log, histories }) => {
        expect(log.reduce(fold, EMPTY_CONVERSATION).turns).toEqual(withEarlier([], histories.at(-1)));
      }),
      seeded,
    );
  });

  it('gives one who reloads at any moment the same as one who stayed', () => {
    fc.assert(
      fc.property(reloads, ({ log, loaded }) => {
        expect(log.reduce(fold, loaded)).toEqual(log.reduce(fold, EMPTY_CONVERSATION));
      }),
      seeded,
    );
  });

  it('never asks again, during a replay, what was already decided', () => {
    const approvalsOf = ({ turns }) => turns.flatMap((turn) => turn.approvals);
    fc.assert(
      fc.property(reloads, ({ log, loaded }) => {
        const decided = approvalsOf(loaded).filter(({ status }) => status !== 'PENDING');
        let conversation = loaded;
        for (const event of log) {
          conversation = fold(conversation, event);
          expect(approvalsOf(conversation)).toEqual(expect.arrayContaining(decided));
        }
      }),
      seeded,
    );
  });

  it('is not changed by an event that arrives twice', () => {
    fc.assert(
      fc.property(sessions, ({ log }) => {
        const twice = log.flatMap((event) => [event, event]);
        expect(twice.reduce(fold, EMPTY_CONVERSATION)).toEqual(log.reduce(fold, EMPTY_CONVERSATION));
      }),
      seeded,
    );
  });

  it('joins pages of history wherever they are cut', () => {
    fc.assert(
      fc.property(sessions, fc.nat(), ({ histories }, n) => {
        const all = histories.at(-1);
        const cut = n % all.length;
        expect(withEarlier(withEarlier([], all.slice(cut)), all.slice(0, cut))).toEqual(withEarlier([], all));
      }),
      seeded,
    );
  });

  it('shows a pause with no approvals as waiting for a client tool', () => {
    const session = new Session();
    const run = session.queue();
    session.start(run);
    session.emit(run, 'RunFinished', { outcome: 'INTERRUPT', approvals: [] });

    const [turn] = session.log.reduce(fold, EMPTY_CONVERSATION).turns;

    expect(turn).toMatchObject({ status: 'AWAITING_CLIENT_TOOL', stage: 'EXECUTION', approvals: [] });
  });
});
