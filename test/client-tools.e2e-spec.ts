import { randomUUID } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { createEvent } from './support/calls.js';
import { useTercet } from './support/index.js';
import { Thread } from './support/thread.js';

const LOCATE = { name: 'locate', description: 'Where the user is.', parameters: { type: 'object' } };
const ANSWER = 'mutation ($input: AnswerClientToolsInput!) { answerClientTools(input: $input) { status } }';
const locate = { name: 'locate', args: { precise: true } };

const tercet = useTercet();

/** A message to which the model makes these calls, and then repeats their results. */
function needing(...calls) {
  const text = `Find me ${randomUUID()}`;
  tercet.model.when(text, { calls, answer: ({ results }) => JSON.stringify(results.map(({ result }) => result)) });
  return text;
}

async function waiting(...calls) {
  const user = tercet.user();
  const sent = await user.send(needing(...calls), { clientTools: [LOCATE] });
  const run = await user.waitForStatus(sent, 'AWAITING_CLIENT_TOOL');
  const answer = async (answers, as = user) =>
    (await as.gql(ANSWER, { input: { runId: run.id, answers } })).answerClientTools.status;
  return { user, run, answer, ids: run.toolCalls.map(({ id }) => id) };
}

const resultsOf = ({ answer }) => JSON.parse(answer.text);

describe('over GraphQL', () => {
  it('waits for every answer, keeps the first to each call, and tells the model', async () => {
    const { user, run, answer, ids } = await waiting(locate, { ...locate, args: {} });
    const fields = 'type ... on RunFinished { outcome clientToolCalls { id args } }';
    const events = user.subscribe(`subscription { runEvents(runId: "${run.id}") { ${fields} } }`);

    expect(await events.waitFor('RUN_FINISHED')).toMatchObject({
      outcome: 'INTERRUPT',
      clientToolCalls: [
        { id: ids[0], args: locate.args },
        { id: ids[1], args: {} },
      ],
    });
    expect(await answer([{ toolCallId: ids[0], result: { city: 'Oslo' } }])).toBe('AWAITING_CLIENT_TOOL');
    expect(await answer([{ toolCallId: ids[0], result: { city: 'Rome' } }])).toBe('AWAITING_CLIENT_TOOL');
    expect(await answer([{ toolCallId: ids[1], error: 'No permission.' }])).toBe('QUEUED');

    expect(resultsOf(await user.waitForEnd(run))).toMatchObject([
      { city: 'Oslo' },
      { code: 'FAILED', error: expect.stringContaining('No permission.') },
    ]);
  });

  it("takes no answer from another user, or to a server's tool", async () => {
    const { user, run, answer, ids } = await waiting(locate, createEvent());

    await expect(answer([{ toolCallId: ids[0] }], tercet.user())).rejects.toMatchObject({ code: 'NOT_FOUND' });
    await expect(answer([{ toolCallId: ids[1], result: {} }])).rejects.toMatchObject({ code: 'NOT_FOUND' });
    expect((await user.run(run)).toolCalls.map(({ status }) => status)).toEqual(['PENDING', 'PENDING']);
  });

  it('goes on without an answer that never comes, and refuses it later', async () => {
    const { user, run, answer, ids } = await waiting(locate);
    await tercet.sql(`UPDATE tercet.run SET "pauseEndsAt" = now() - interval '1 s' WHERE id = $1`, [run.id]);

    expect(resultsOf(await user.waitForEnd(run))).toMatchObject([{ code: 'EXPIRED' }]);
    await expect(answer([{ toolCallId: ids[0], result: 1 }])).rejects.toMatchObject({ code: 'CONFLICT' });
  });
});

it('takes an answer over REST', async () => {
  const { user, run, ids } = await waiting(locate);
  const answers = [{ toolCallId: ids[0], result: { city: 'Lima' } }];
  await user.post(`/v1/agent/runs/${run.id}/answers`).send({ answers }).expect(202);

  expect(resultsOf(await user.waitForEnd(run))).toEqual([{ city: 'Lima' }]);
});

describe('over AG-UI', () => {
  async function asked(...calls) {
    const thread = new Thread(tercet.server, tercet.user());
    const { outcome } = await thread.say(needing(...calls), { tools: [LOCATE] });
    const answer = (toolCallId, content) =>
      thread.agent.addMessage({ id: randomUUID(), role: 'tool', toolCallId, content });
    return { thread, outcome, answer };
  }

  it('finishes with the pending calls, and goes on when the next request answers them', async () => {
    const { thread, outcome, answer } = await asked(locate);
    const [call] = thread.agent.messages.at(-1).toolCalls;
    expect(outcome).toEqual({ type: 'success', pendingToolCallIds: [call.id] });
    expect(thread.stream.types).not.toContain('TOOL_CALL_RESULT');
    expect((await thread.go()).outcome).toEqual(outcome);

    answer(call.id, '{"city":"Oslo"}');
    expect((await thread.go()).outcome).toEqual({ type: 'success' });

    expect(JSON.parse(thread.stream.text)).toEqual([{ city: 'Oslo' }]);
    expect(thread.agent.messages).toEqual(await thread.reloaded());
  });

  it('asks for an approval only after the answer, and takes no answer in its place', async () => {
    const { thread, outcome, answer } = await asked(locate, createEvent());
    const calls = thread.agent.messages.at(-1).toolCalls;
    expect(outcome.pendingToolCallIds).toEqual([calls[0].id]);

    for (const { id } of calls) answer(id, 'At home');

    expect((await thread.go()).outcome.interrupts).toMatchObject([{ toolCallId: calls[1].id }]);
    expect(await thread.user.calendar()).toEqual([]);
  });

  it('closes the call when a new message comes instead, and leaves a history that the model accepts', async () => {
    const { thread } = await asked(locate);
    const { id } = thread.run;
    await thread.say('Forget it');

    expect(await thread.user.run({ id })).toMatchObject({ status: 'CANCELLED', toolCalls: [{ status: 'NOT_RUN' }] });
    expect(thread.agent.messages.at(-1).content).toBe('You said: Forget it');
    expect(thread.agent.messages).toEqual(await thread.reloaded());
    expect(tercet.model.refusals).toEqual([]);
  });

  it('keeps an answer that comes along with the next message', async () => {
    const { thread, outcome, answer } = await asked(locate);
    const first = thread.run;
    answer(outcome.pendingToolCallIds[0], '{"city":"Oslo"}');
    await thread.say('And now?');

    expect(resultsOf(await thread.user.run(first))).toEqual([{ city: 'Oslo' }]);
    expect(thread.agent.messages.at(-1).content).toBe('You said: And now?');
  });

  it("never lets one stand in for a server's tool", async () => {
    const thread = new Thread(tercet.server, tercet.user());
    const { outcome } = await thread.say(needing(createEvent()), { tools: [{ ...LOCATE, name: createEvent().name }] });

    expect(outcome.type).toBe('interrupt');
  });
});
