import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { EMPTY_CONVERSATION, fold } from '../src/client/index.js';
import { RunEventsDocument } from '../src/client/operations.generated.js';
import { createEvent, Gate, listEvents, repoRoot, useTercet } from './support/index.js';

// The TypeScript client and the Python one are held to these same events. RECORD_RUNS=1 writes the file anew.
const FILE = join(repoRoot, 'test/fixtures/recorded-runs.json');

const tercet = useTercet();

const STORIES = {
  async 'approves one call and rejects another'(user, said) {
    tercet.model.when(said, {
      plan: ['Look', 'Book'],
      calls: [[listEvents], [createEvent('Tea'), createEvent('Gym')]],
      answer: { text: ['One ', 'of 둘.'] },
    });
    const run = await user.sendUntilPaused(said);
    return user.waitForEnd(
      await user.decide(
        run,
        run.approvals.map(({ id }, at) => ({ approvalId: id, approve: at === 0 })),
      ),
    );
  },
  async 'drops the text of a try that broke off'(user, said) {
    const gate = new Gate();
    tercet.model.when(said, ({ attempt }) => (attempt === 1 ? { text: ['Half', gate], end: 'cut' } : 'Whole.'));
    const run = await user.send(said);
    await user.follow(run).waitFor('TEXT_MESSAGE_CONTENT');
    gate.open();
    return user.waitForEnd(run);
  },
  async 'fails, is retried, and fails again'(user, said) {
    tercet.model.when(said, { calls: [listEvents], answer: { error: { status: 400 } } });
    return user.waitForEnd(await user.retry(await user.sendUntilEnd(said)));
  },
  async 'is cancelled while it asks'(user, said) {
    tercet.model.when(said, { calls: [createEvent()] });
    return user.cancel(await user.sendUntilPaused(said));
  },
};

async function record(name) {
  const user = tercet.user();
  const run = await STORIES[name](user, name);
  const query = String(RunEventsDocument).replace(/fragment AgentEvent on AgentEvent \{/, '$& agui');
  const events = await user.subscribe(query, { runId: run.id, after: 0 }).all();
  const stored = {
    status: run.status,
    texts: run.answer ? [run.answer.text] : [],
    calls: run.toolCalls.map(({ name: tool, args, status }) => ({ name: tool, args, status })),
    todos: run.todos.map(({ status }) => status),
    error: run.error?.code ?? null,
  };
  return { name, stored, events };
}

const recorded = () => JSON.parse(readFileSync(FILE, 'utf8'));

it('still sends events of the recorded kinds, and stores the same', async () => {
  const fresh = await Promise.all(Object.keys(STORIES).map(record));
  if (process.env.RECORD_RUNS) writeFileSync(FILE, `${JSON.stringify(fresh)}\n`);

  const outline = ({ stored, events }) => [
    stored,
    [...new Set(events.map(({ agui }) => `${agui.type} ${Object.keys(agui).join()}`))],
  ];
  expect(fresh.map(outline)).toEqual(recorded().map(outline));
});

it.each(Object.keys(STORIES))('folds the recorded events of a run that %s into what was stored', (name) => {
  const { events, stored } = recorded().find((each) => each.name === name);

  const [{ status, messages, todos, error }] = events.reduce(fold, EMPTY_CONVERSATION).turns;

  expect({
    status,
    texts: messages.slice(1).flatMap(({ text }) => text || []),
    calls: messages
      .flatMap(({ toolCalls }) => toolCalls)
      .map((call) => ({ name: call.name, args: call.args, status: call.status })),
    todos: todos.map((todo) => todo.status),
    error: error?.code ?? null,
  }).toEqual(stored);
});
