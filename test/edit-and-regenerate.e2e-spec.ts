import { randomUUID } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { createEvent, Gate, until, useTercet } from './support/index.js';
import { executedBy, order, SHOP, text } from './support/shop.js';
import { Thread } from './support/thread.js';

const detailsOf = async (user, { id }) =>
  (await user.gql('query ($id: ID!) { run(id: $id) { replaced earlierCalls { id name status } } }', { id })).run;
const textsIn = async (user, { sessionId }) =>
  (await user.session(sessionId)).messages.nodes.flatMap((m) => m.text || []);
const edit = (user, { id }, said, input = {}) => user.sendUntilEnd(said, { replaceRunId: id, ...input });
const regenerated = async (user, run) => user.waitForEnd(await user.regenerate(run));
const approved = async (user, said, input?) =>
  user.waitForEnd(await user.approve(await user.sendUntilPaused(said, input)));

describe('with tools that count their calls', () => {
  const tercet = useTercet({ config: SHOP });
  const sentFor = (said) => JSON.stringify(tercet.model.requestsFor(said).at(-1).body.messages);

  describe('an edit', () => {
    it('takes its turn and the later ones out of the chat, the title, the search and the model’s history', async () => {
      const alice = tercet.user();
      const first = await alice.sendUntilEnd('About apples');
      const { sessionId } = first;
      const second = await alice.sendUntilEnd('About bananas', { sessionId });
      await alice.sendUntilEnd('About cherries', { sessionId });

      await edit(alice, second, 'About dates');

      expect(await textsIn(alice, first)).toEqual([
        'About apples',
        'You said: About apples',
        'About dates',
        'You said: About dates',
      ]);
      expect(sentFor('About dates')).toMatch(/^(?!.*(?:bananas|cherries|left out)).*apples/);
      expect([(await detailsOf(alice, first)).replaced, (await detailsOf(alice, second)).replaced]).toEqual([
        false,
        true,
      ]);
      expect((await alice.gql('{ searchSessions(query: "cherries") { id } }')).searchSessions).toEqual([]);
      expect((await alice.session(sessionId)).title).toBe('About apples');

      await edit(alice, first, 'About figs');
      expect(await alice.session(sessionId)).toMatchObject({ title: 'About figs', messages: { nodes: [{}, {}] } });
      expect(sentFor('About figs')).not.toMatch(/apples|dates|left out/);
    });

    it('keeps an effect in sight through further edits, tells the model, and does not let it happen again', async () => {
      tercet.model.when('Order tea', { calls: [{ name: 'stock' }, order('tea')] });
      tercet.model.when('Text and order', { calls: [text('hello'), order('tea')] });
      const alice = tercet.user();
      const ordered = await approved(alice, 'Order tea');

      const once = await edit(alice, ordered, 'Never mind');
      const twice = await edit(alice, once, 'Text and order');
      await alice.sendUntilEnd('And now?', { sessionId: ordered.sessionId });

      expect(twice).toMatchObject({ approvals: [], toolCalls: [{ status: 'SUCCEEDED' }, { status: 'NOT_RUN' }] });
      expect((await detailsOf(alice, twice)).earlierCalls).toEqual([
        { id: ordered.toolCalls[1].id, name: 'place_order', status: 'SUCCEEDED' },
      ]);
      for (const said of ['Never mind', 'And now?'])
        expect(sentFor(said)).toMatch(/^(?!.*Order tea).*took back.*receipt for tea/);
      expect(await executedBy(alice, tercet)).toEqual(['place_order tea', 'send_text hello']);
    });

    it('cancels what it hides, so that an open approval can no longer be given', async () => {
      tercet.model.when('Order jam', { calls: [order('jam')] });
      const alice = tercet.user();
      const paused = await alice.sendUntilPaused('Order jam');

      const edited = await edit(alice, paused, 'Nothing');

      await expect(alice.approve(paused)).rejects.toMatchObject({ code: 'APPROVAL_CLOSED' });
      expect([(await alice.run(paused)).status, (await detailsOf(alice, edited)).earlierCalls]).toEqual([
        'CANCELLED',
        [],
      ]);
    });

    it('is refused for another’s turn, another session’s, or a hidden one, and is made once when sent twice', async () => {
      const [alice, bob] = [tercet.user(), tercet.user({ admin: true })];
      const [run, other] = [await alice.sendUntilEnd('One'), await alice.sendUntilEnd('Other')];
      const input = { replaceRunId: run.id, requestId: randomUUID() };

      await expect(edit(bob, run, 'Mine')).rejects.toMatchObject({ code: 'NOT_FOUND' });
      await expect(bob.regenerate(run)).rejects.toMatchObject({ code: 'NOT_FOUND' });
      await expect(edit(alice, run, 'There', { sessionId: other.sessionId })).rejects.toMatchObject({
        code: 'NOT_FOUND',
      });
      const [a, b] = await Promise.all([alice.send('Two', input), alice.send('Two', input)]);
      await alice.waitForEnd(a);

      expect(b.id).toBe(a.id);
      await expect(edit(alice, run, 'Three')).rejects.toMatchObject({ code: 'CONFLICT' });
      await expect(alice.regenerate(run)).rejects.toMatchObject({ code: 'CONFLICT' });
      expect(await textsIn(alice, run)).toEqual(['Two', 'You said: Two']);
    });

    it('has the effect at most once when it races the approval', async () => {
      tercet.model.when('Race', { calls: [order('cake')] });
      await Promise.all(
        [0, 5, 15, 30, 60, 100].map(async (delayMs) => {
          const alice = tercet.user();
          const paused = await alice.sendUntilPaused('Race');
          const approval = alice.approve(paused).then(
            () => 'taken',
            ({ code }) => code,
          );
          await new Promise((resolve) => setTimeout(resolve, delayMs));
          let edited = await alice.waitForStatus(
            await alice.send('Race again', { replaceRunId: paused.id }),
            'AWAITING_APPROVAL',
            'COMPLETED',
          );
          if (edited.status !== 'COMPLETED') edited = await alice.waitForEnd(await alice.approve(edited));
          const outcome = `${await approval} ${(await alice.run(paused)).approvals[0].status}`;
          expect(['taken APPROVED', 'APPROVAL_CLOSED CANCELLED']).toContain(outcome);

          const { earlierCalls } = await detailsOf(alice, edited);
          const counts = earlierCalls[0]?.status === 'OUTCOME_UNKNOWN' ? [0, 1] : [1];
          expect(counts).toContain((await executedBy(alice, tercet)).length);
        }),
      );
    });
  });

  describe('a regenerated answer', () => {
    it('is written from the stored results, however often, by a model that tries to act again', async () => {
      let answers = 0;
      const again = [order('soup'), text('again'), { name: 'press_key', args: { what: 'a' } }];
      tercet.model.when('Order soup', {
        calls: [order('soup'), { name: 'press_key', args: { what: 'a' } }],
        answer: () => (++answers === 2 ? { calls: again } : `Answer ${answers}`),
      });
      const alice = tercet.user();
      const first = await approved(alice, 'Order soup');

      const [a, b] = await Promise.all([alice.regenerate(first), alice.regenerate(first)]);
      const third = await regenerated(alice, await alice.waitForEnd(a));

      expect(b.id).toBe(a.id);
      expect(await textsIn(alice, first)).toEqual(['Order soup', 'Answer 4']);
      expect(tercet.model.requestsFor('Order soup').at(-1)).toMatchObject({
        functions: [],
        results: [{ result: { receipt: 'receipt for soup' } }, { tool: 'press_key' }],
      });
      expect(sentFor('Order soup')).not.toMatch(/Answer \d|took back/);
      expect((await detailsOf(alice, third)).earlierCalls.map(({ id }) => id)).toEqual(
        first.toolCalls.map(({ id }) => id),
      );
      await alice.sendUntilEnd('Thanks', { sessionId: first.sessionId });
      expect(sentFor('Thanks')).toMatch(/Order soup.*receipt for soup.*Answer 4/);
      expect(await executedBy(alice, tercet)).toEqual(['place_order soup', 'press_key a']);
    });

    it('works anew on a message of which nothing had come, but not on what a hidden turn has done', async () => {
      tercet.model.when('Order rice', { calls: [order('rice')] });
      tercet.model.when('Press it', { calls: [{ name: 'press_key', args: { what: 'b' } }] });
      let presses = false;
      tercet.model.when('Maybe', ({ stage, results }) =>
        !presses || results.length > 0 || stage === 'organization'
          ? 'No.'
          : {
              calls: [
                stage === 'intent' ? { name: 'plan', args: { todos: [] } } : { name: 'press_key', args: { what: 'b' } },
              ],
            },
      );
      const alice = tercet.user();
      const stopped = await alice.cancel(await alice.sendUntilPaused('Order rice'));
      const edited = await edit(alice, await alice.sendUntilEnd('Press it'), 'Maybe');
      presses = true;

      await alice.waitForEnd(await alice.approve(await alice.waitForPause(await alice.regenerate(stopped))));

      expect((await regenerated(alice, edited)).toolCalls).toMatchObject([{ status: 'NOT_RUN' }]);
      expect(await executedBy(alice, tercet)).toEqual(['press_key b', 'place_order rice']);
    });

    it.each(['answered', 'handed out'])(
      'does not hand the app a call again that was %s, nor does an edit',
      async (how) => {
        const said = `Open the door ${how}`;
        tercet.model.when(said, { calls: [{ name: 'open_door' }] });
        const [alice, clientTools] = [tercet.user(), [{ name: 'open_door', description: 'Opens it.' }]];
        const run = await alice.waitForStatus(await alice.send(said, { clientTools }), 'AWAITING_CLIENT_TOOL');
        const answers = [{ toolCallId: run.toolCalls[0].id, result: 'open' }];
        if (how === 'answered')
          await alice
            .post(`/v1/agent/runs/${run.id}/answers`)
            .send({ answers })
            .then(() => alice.waitForEnd(run));

        const edited = await edit(alice, await regenerated(alice, run), said, { clientTools });

        expect([edited.toolCalls[0].status, (await detailsOf(alice, edited)).earlierCalls.length]).toEqual([
          'NOT_RUN',
          1,
        ]);
      },
    );

    it('stops the answer that is being written', async () => {
      const gate = new Gate();
      tercet.model.when('Slowly', ({ attempt }) => (attempt === 1 ? { text: ['Half', gate, ' of it'] } : 'All of it'));
      const alice = tercet.user();
      const run = await alice.send('Slowly');
      await until(() => tercet.model.requestsFor('Slowly').length > 0);

      await regenerated(alice, run);
      await until(() => tercet.model.requestsFor('Slowly')[0].closed);
      gate.open();

      expect(await textsIn(alice, run)).toEqual(['Slowly', 'All of it']);
    });
  });

  it('keeps a file that an edit took away from the model', async () => {
    tercet.model.when('Read it', { calls: [{ name: 'read_attachment' }] });
    const alice = tercet.user();
    const { body: file } = await alice
      .post('/v1/agent/attachments')
      .attach('file', Buffer.from('The wrong file.'), 'wrong.txt');

    const edited = await edit(alice, await alice.sendUntilEnd('Here', { attachmentIds: [file.id] }), 'Read it');

    expect(sentFor('Here')).toContain('The wrong file.');
    expect(edited.toolCalls).toMatchObject([{ card: { text: expect.stringContaining('No document is attached') } }]);

    expect(sentFor('Read it')).not.toMatch(/wrong file|wrong.txt/);
  });

  describe('over REST and AG-UI', () => {
    it('edits and regenerates', async () => {
      const alice = tercet.user();
      const run = await alice.sendUntilEnd('By REST');
      const { body: edited } = await alice
        .post('/v1/agent/runs')
        .send({ text: 'Edited', replaceRunId: run.id })
        .expect(202);
      const { body: anew } = await alice.post(`/v1/agent/runs/${edited.id}/regenerate`).expect(202);

      expect((await alice.waitForEnd(anew)).answer.text).toBe('You said: Edited');
      expect((await alice.get(`/v1/agent/runs/${edited.id}`)).body).toMatchObject({ replaced: true, earlierCalls: [] });
    });

    it('hides a turn only when asked to, and shows its effect in the snapshot', async () => {
      tercet.model.when('Text Bo', { calls: [text('Bo')] });
      const thread = new Thread(tercet.server, tercet.user());
      await thread.say('Text Bo');
      const [first] = thread.agent.messages;
      const said = () => thread.agent.messages.filter(({ role }) => role === 'user').map(({ content }) => content);

      thread.agent.setMessages([]);
      await thread.say('From a stale tab');
      expect((await thread.reloaded()).filter(({ role }) => role === 'user')).toHaveLength(2);

      await thread.say('Say hello', { forwardedProps: { replaceMessageId: first.id } });
      const { id } = thread.agent.messages.find(({ role }) => role === 'user');
      await thread.go({ forwardedProps: { regenerateMessageId: id } });

      expect(tercet.model.requestsFor('Say hello')).toHaveLength(2);
      expect(thread.agent.messages).toMatchObject([
        { id, content: 'Say hello' },
        { toolCalls: [{ function: { name: 'send_text' } }] },
        { role: 'tool' },
        { content: 'You said: Say hello' },
      ]);
      thread.agent.setMessages([first]);
      await thread.go();
      expect(said()).toEqual(['Say hello']);
    });
  });
});

describe('with the calendar, no organization stage and a small context', () => {
  const tercet = useTercet({
    config: `export default { limits: { contextTokens: 6000, replacedTurns: 12 }, stages: { organization: { enabled: false } } }`,
  });

  it('lets the user undo a hidden effect, and then ask for it again', async () => {
    tercet.model.when('Lunch', { calls: [createEvent()], answer: 'Booked.' });
    const alice = tercet.user();
    const booked = await approved(alice, 'Lunch');
    const anew = await regenerated(alice, booked);
    expect(tercet.model.requestsFor('Lunch').at(-1).functions).toEqual([]);

    await alice.press((await detailsOf(alice, anew)).earlierCalls[0], 'undo');
    await approved(alice, 'Lunch after all', { replaceRunId: anew.id });

    expect(await alice.calendar()).toHaveLength(1);
  });

  it('drops a summary that holds a hidden turn, writes the next without it, and limits what is hidden', async () => {
    tercet.model.when(
      ({ stage }) => stage === 'summary',
      ({ body }) => `Topics: ${[...new Set(JSON.stringify(body).match(/topic-\w+/g))].join(' ')}`,
    );
    const alice = tercet.user();
    const first = await alice.sendUntilEnd('topic-first');
    const { sessionId } = first;
    const summary = async () =>
      (await tercet.sql('SELECT text FROM tercet.summary WHERE "sessionId" = $1', [sessionId]))[0]?.text;
    const talk = async (name) => {
      const runs = [];
      for (let at = 0; at < 7; at++)
        runs.push(await alice.sendUntilEnd(`topic-${name} ${'word '.repeat(300)}`, { sessionId }));
      return runs;
    };
    const [secret] = await talk('secret');
    await until(async () => (await summary())?.includes('topic-secret'));

    await edit(alice, secret, 'topic-edited');
    await talk('later');

    expect(await until(summary)).toMatch(/^Topics: topic-first topic-edited/);
    const since = tercet.model.requests.slice(
      tercet.model.requests.indexOf(tercet.model.requestsFor('topic-edited')[0]),
    );
    expect(JSON.stringify(since.map(({ body }) => body))).not.toContain('topic-secret');
    await expect(edit(alice, first, 'All over')).rejects.toMatchObject({
      message: expect.stringContaining('limits.replacedTurns'),
    });
  });
});

describe('with a standing approval and a repeatable task', () => {
  const tercet = useTercet({
    config: `const tool = (name, more) => ({ name, description: 'Does it.', effect: 'external', input: { type: 'object' }, ...more });
    export default { tools: [
      tool('pay', { approval: { standing: true }, actions: { mail: (card) => card },
        execute: () => ({ type: 'paid.v1', version: 'v1', data: {}, text: 'Paid.', actions: [{ key: 'mail', label: 'Mail' }] }) }),
      tool('ship', { approval: 'never', repeatable: true, callback: true, execute() {} }),
    ] }`,
  });

  it('asks before an edit pays again, though a button was pressed and the allowance has room', async () => {
    tercet.model.when('Pay', { calls: [{ name: 'pay' }] });
    const alice = tercet.user();
    const run = await alice.sendUntilPaused('Pay');
    await alice.decide(run, [{ approvalId: run.approvals[0].id, approve: true, standing: {} }]);
    await alice.press((await alice.waitForEnd(run)).toolCalls[0], 'mail');

    expect((await alice.sendUntilPaused('Pay, please', { replaceRunId: run.id })).approvals).toHaveLength(1);
  });

  it('does not begin the task again on regenerate', async () => {
    let ships = false;
    const ship = ({ stage, results }) =>
      stage === 'organization' || results.length > 0 ? 'Done.' : { calls: [{ name: 'ship' }] };
    tercet.model.when('Ship', ship);
    tercet.model.when('Hm', (request) => (ships ? ship(request) : 'No.'));
    const alice = tercet.user();
    const edited = await edit(alice, await alice.sendUntilEnd('Ship'), 'Hm');
    ships = true;

    expect((await regenerated(alice, edited)).toolCalls).toMatchObject([{ status: 'NOT_RUN' }]);
  });
});
