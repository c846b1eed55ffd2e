import { describe, expect, it } from '@jest/globals';
import { atFileEnd, createEvent, listEvents, outline, ScriptedModel, useTercet } from './support/index.js';

const STEPS = ['INTENT', 'EXECUTION', 'ORGANIZATION'].flatMap((stage) => [
  `STEP_STARTED ${stage}`,
  `STEP_FINISHED ${stage}`,
]);
const stepsIn = (events) => outline(events).filter((line) => line.startsWith('STEP'));

describe('three stages with a model each', () => {
  let elsewhere;
  const tercet = useTercet(async () => {
    elsewhere = await ScriptedModel.start();
    atFileEnd(() => elsewhere.stop());
    return {
      env: { TERCET_ORGANIZATION_BASE_URL: elsewhere.url, TERCET_ORGANIZATION_API_KEY: 'own-key' },
      config: `export default {
        instructions: 'You work for Acme.',
        stages: {
          intent: { model: 'small', tools: [], temperature: 0 },
          execution: { model: 'large', tools: ['list_*', 'create_calendar_event'] },
          organization: { model: 'writer', prompt: 'Write like a poet.' },
        },
      }`,
    };
  });

  it('sends each its own model, endpoint, parameters, prompt and tools', async () => {
    tercet.model.when('what is on', { calls: [listEvents] });

    const run = await tercet.user().sendUntilEnd('what is on');

    const [intent, execution] = tercet.model.requestsFor('what is on');
    const [organization] = elsewhere.requestsFor('what is on');
    expect(intent).toMatchObject({ model: 'small', functions: ['plan'], body: { temperature: 0 } });
    expect(intent.system).toContain('- create_calendar_event: ');
    expect(execution).toMatchObject({
      model: 'large',
      functions: ['create_calendar_event', 'list_calendar_events', 'update_todos'],
    });
    expect(execution.body).not.toHaveProperty('temperature');
    expect(organization).toMatchObject({
      model: 'writer',
      functions: [],
      system: 'Write like a poet.\n\nYou work for Acme.',
    });
    expect(organization.headers.authorization).toBe('Bearer own-key');
    expect([intent.system, execution.system]).toEqual(Array(2).fill(expect.stringContaining('You work for Acme.')));
    expect(run.usage.map(({ stage, model, modelCalls }) => [stage, model, modelCalls])).toEqual([
      ['INTENT', 'small', 1],
      ['EXECUTION', 'large', 1],
      ['ORGANIZATION', 'writer', 1],
    ]);
  });

  it('tells admins, and only them, what the stages run with', async () => {
    const query = '{ stages { stage enabled model tools } }';

    expect((await tercet.user({ admin: true }).gql(query)).stages).toEqual([
      { stage: 'INTENT', enabled: true, model: 'small', tools: [] },
      {
        stage: 'EXECUTION',
        enabled: true,
        model: 'large',
        tools: ['create_calendar_event', 'list_calendar_events', 'read_tool_result'],
      },
      { stage: 'ORGANIZATION', enabled: true, model: 'writer', tools: [] },
    ]);
    await expect(tercet.user().gql(query)).rejects.toMatchObject({ code: 'FORBIDDEN' });
  });

  it('runs no tool for a stage that was not offered it', async () => {
    const alice = tercet.user();
    tercet.model.when('overreach', { calls: [{ name: 'delete_calendar_event', args: { id: 'x' } }] });
    elsewhere.when('overreach', ({ results }) => (results.length === 1 ? { calls: [createEvent()] } : 'I cannot.'));

    const run = await alice.sendUntilEnd('overreach');

    const refused = { status: 'FAILED', card: { text: expect.stringContaining('not on offer') } };
    expect(run).toMatchObject({ toolCalls: [refused, refused], approvals: [], answer: { text: 'I cannot.' } });
    expect(await alice.calendar()).toEqual([]);
  });

  it("keeps intent's words before a plan as a message, and passes execution's on unseen", async () => {
    const alice = tercet.user();
    const plans = [
      { name: 'plan', args: { todos: [] } },
      { name: 'plan', args: '{"todos": ' },
    ];
    tercet.model.when('vague', ({ stage }) =>
      stage === 'intent' ? { text: 'Let me see.', calls: plans } : 'Ask which day.',
    );
    elsewhere.when('vague', () => 'Which day?');

    const run = await alice.sendUntilEnd('vague');

    expect((await alice.session(run.sessionId)).messages.nodes.map(({ text }) => text)).toEqual([
      'vague',
      'Let me see.',
      'Which day?',
    ]);
    expect(run).toMatchObject({ toolCalls: [], todos: [], answer: { text: 'Which day?' } });
    expect(JSON.stringify(await alice.events(run))).not.toContain('Ask which day.');
    expect(JSON.stringify(elsewhere.requestsFor('vague')[0].body)).toContain('Ask which day.');
  });

  it('fails, and does not complete in silence, when the answer is empty', async () => {
    tercet.model.when('mute', { calls: [listEvents] });
    elsewhere.when('mute', () => '');

    expect(await tercet.user().sendUntilEnd('mute')).toMatchObject({
      status: 'FAILED',
      error: { code: 'MODEL_FAILED' },
    });
  });
});

describe('with intent and organization off', () => {
  const tercet = useTercet({
    config: 'export default { stages: { intent: { enabled: false }, organization: { enabled: false } } }',
  });

  it('costs a tool turn two model calls, and still emits all three steps', async () => {
    const alice = tercet.user();
    tercet.model.when('plain loop', { calls: [listEvents], answer: 'Nothing is on.' });

    const run = await alice.sendUntilEnd('plain loop');

    expect(run).toMatchObject({ answer: { text: 'Nothing is on.' }, usage: [{ stage: 'EXECUTION', modelCalls: 2 }] });
    expect(stepsIn(await alice.events(run))).toEqual(STEPS);
  });
});

describe('with a read tool on intent', () => {
  const tercet = useTercet({ config: `export default { stages: { intent: { tools: ['list_calendar_events'] } } }` });

  it('answers a lookup in two model calls', async () => {
    tercet.model.when('lookup', ({ results }) => (results.length === 0 ? { calls: [listEvents] } : 'You are free.'));

    expect(await tercet.user().sendUntilEnd('lookup')).toMatchObject({
      answer: { text: 'You are free.' },
      toolCalls: [{ status: 'SUCCEEDED' }],
      usage: [{ stage: 'INTENT', modelCalls: 2 }],
    });
  });
});
