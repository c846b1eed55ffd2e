import { describe, expect, it } from '@jest/globals';
import { Gate, until, useTercet } from './support/index.js';

const tercet = useTercet({ config: 'export default { titles: true }' });

const titleOf = async (user, { sessionId }) => (await user.session(sessionId)).title;
const rename = async (user, { sessionId: id }, title) =>
  (
    await user.gql('mutation ($id: ID!, $title: String!) { renameSession(id: $id, title: $title) { title } }', {
      id,
      title,
    })
  ).renameSession.title;
const isTitleOf =
  (said) =>
  ({ stage, body }) =>
    stage === 'title' && JSON.stringify(body).includes(said);
const delivered = () => until(async () => (await tercet.sql('SELECT id FROM tercet.outbox')).length === 0);

describe('a title', () => {
  it.each(['Trip to Porto', '"Trip to Porto."', '**Title:** Trip to Porto', '# Trip to Porto\n\nI hope that helps.'])(
    'is written once, from the reply %j',
    async (reply) => {
      const alice = tercet.user();
      tercet.model.when(isTitleOf(alice.id), () => reply);
      const run = await alice.sendUntilEnd(`Plan a trip, ${alice.id}`);
      await delivered();
      await alice.sendUntilEnd(`More, ${alice.id}`, { sessionId: run.sessionId });
      await delivered();

      expect(await titleOf(alice, run)).toBe('Trip to Porto');
      expect(tercet.model.requests.filter(isTitleOf(alice.id))).toHaveLength(1);
    },
  );

  it('stays the first message while the model fails or rambles', async () => {
    const replies = [{ error: { status: 400 } }, 'word '.repeat(50), 'At last'];
    tercet.model.when(isTitleOf('Unlucky'), () => replies.shift());
    const alice = tercet.user();
    const titles = [];
    let run;
    for (let turn = 0; turn < 3; turn++) {
      run = await alice.sendUntilEnd('Unlucky', { sessionId: run?.sessionId });
      await delivered();
      titles.push(await titleOf(alice, run));
    }

    expect(titles).toEqual(['Unlucky', 'Unlucky', 'At last']);
  });

  it('is the user’s own once they rename the chat, even while a model writes one, and after an edit', async () => {
    const gate = new Gate();
    tercet.model.when(isTitleOf('Slow'), () => ({ text: [gate, 'Too late'] }));
    const alice = tercet.user();
    const run = await alice.sendUntilEnd('Slow');
    await until(() => tercet.model.requests.some(isTitleOf('Slow')));

    expect(await rename(alice, run, ' My\nown ')).toBe('My own');
    gate.open();
    await alice.sendUntilEnd('Edited', { replaceRunId: run.id });
    await delivered();

    expect(await titleOf(alice, run)).toBe('My own');
    await expect(rename(alice, run, ' ')).rejects.toMatchObject({ code: 'BAD_USER_INPUT' });
    await expect(rename(alice, run, 'x'.repeat(201))).rejects.toMatchObject({ code: 'TOO_LARGE' });
    await expect(rename(tercet.user({ admin: true }), run, 'Theirs')).rejects.toMatchObject({ code: 'NOT_FOUND' });
    expect((await alice.post(`/v1/agent/sessions/${run.sessionId}/title`).send({ title: 'By REST' })).body.title).toBe(
      'By REST',
    );
  });
});

describe('a rating', () => {
  it('is its owner’s to give, change and take back, and admins filter by it', async () => {
    const [alice, admin] = [tercet.user(), tercet.user({ admin: true })];
    const [good, bad] = [await alice.sendUntilEnd('Good'), await alice.sendUntilEnd('Bad')];
    const rate = (user, { id }, rating, comment?) =>
      user.gql(
        'mutation ($id: ID!, $rating: Rating, $comment: String) { rateRun(runId: $id, rating: $rating, comment: $comment) { id } }',
        { id, rating, comment },
      );
    const rated = async (rating) =>
      (
        await admin.gql(
          'query ($rating: Rating) { adminRuns(filter: { rating: $rating }) { nodes { id ratingComment } } }',
          { rating },
        )
      ).adminRuns.nodes;

    await rate(alice, good, 'DOWN', 'At first');
    await alice.post(`/v1/agent/runs/${good.id}/rating`).send({ rating: 'UP' }).expect(200);
    await rate(alice, bad, 'DOWN', 'Wrong day');
    await alice.waitForEnd(await alice.regenerate(bad));

    expect([await rated('UP'), await rated('DOWN')]).toEqual([
      [{ id: good.id, ratingComment: null }],
      [{ id: bad.id, ratingComment: 'Wrong day' }],
    ]);
    await expect(rate(admin, good, 'DOWN')).rejects.toMatchObject({ code: 'NOT_FOUND' });
    await expect(rate(alice, good, 'UP', 'x'.repeat(5001))).rejects.toMatchObject({ code: 'TOO_LARGE' });
    await rate(alice, good, null);
    expect(await rated('UP')).toEqual([]);
  });
});
