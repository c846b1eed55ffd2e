import { describe, expect, it } from '@jest/globals';
import { useTercet } from './support/index.js';
import { attach, redBlue } from './support/media.js';
import { SHOP, text } from './support/shop.js';

const tercet = useTercet({ config: SHOP });
const holds = (words) => (request) => JSON.stringify(request.body).includes(words);
const refuse = (status, message) => () => ({ error: { status, message } });
const image = async (user) => (await attach(user, await redBlue().png().toBuffer())).id;

describe('a turn that the provider refuses', () => {
  it('fails alone, and its text is not sent again', async () => {
    const alice = tercet.user();
    const { sessionId } = await alice.sendUntilEnd('I am Alice');
    tercet.model.when(holds('forbidden words'), refuse(400, 'Your request was flagged.'));

    const refused = await alice.sendUntilEnd('Some forbidden words', { sessionId });
    const next = await alice.sendUntilEnd('Kinder words', { sessionId });

    expect(refused.error).toEqual({ code: 'MODEL_FAILED', message: expect.stringContaining('flagged') });
    expect(next.status).toBe('COMPLETED');
    expect(tercet.model.requestsFor('Kinder words').map(holds('I am Alice'))).toEqual([true]);
    expect((await alice.session(sessionId)).messages.nodes[2].text).toBe('Some forbidden words');
  });

  it('is still known for what it did, when a result was what was refused', async () => {
    const alice = tercet.user();
    tercet.model.when('Text them', { calls: [text('poison')] });
    tercet.model.when(holds('receipt for poison'), refuse(400, 'Flagged.'));

    const { sessionId, status } = await alice.sendUntilEnd('Text them');
    const next = await alice.sendUntilEnd('Was it sent?', { sessionId });

    expect([status, next.status]).toEqual(['FAILED', 'COMPLETED']);
    expect(JSON.stringify(tercet.model.requestsFor('Was it sent?')[0].body)).toMatch(/send_text.*SUCCEEDED/);
  });

  it.each([
    [500, 'failed to process inputs'],
    [429, 'tokens per minute: Limit 30000, Requested 45000'],
    [400, 'Invalid model input'],
    [404, 'Failed to download file from url'],
  ])('does not stop the session when the refusal reads %s %s', async (status, message) => {
    const alice = tercet.user();
    tercet.model.when(holds(`poison ${status}`), refuse(status, message));

    const { sessionId, status: first } = await alice.sendUntilEnd(`Some poison ${status}`);
    const later = [await alice.sendUntilEnd('Next', { sessionId }), await alice.sendUntilEnd('Last', { sessionId })];

    expect([first, ...later.map((run) => run.status)]).toEqual(['FAILED', 'COMPLETED', 'COMPLETED']);
  });

  it('may be an earlier one, whose image another model took', async () => {
    const alice = tercet.user();
    const { sessionId } = await alice.sendUntilEnd('My bicycle', { attachmentIds: [await image(alice)] });
    tercet.model.when(({ images }) => images.length > 0, refuse(404, 'No endpoints found that support image input'));

    const next = await alice.sendUntilEnd('No picture here', { sessionId });
    const refused = await alice.sendUntilEnd('Another picture', { sessionId, attachmentIds: [await image(alice)] });
    const last = await alice.sendUntilEnd('Words again', { sessionId });

    expect([next.status, refused.status, last.status]).toEqual(['COMPLETED', 'FAILED', 'COMPLETED']);
    expect(holds('My bicycle')(tercet.model.requestsFor('No picture here').at(-1))).toBe(true);
  });
});

describe('a refusal in unknown words', () => {
  const tooLong = (mark, chars) => (request) =>
    request.text.includes(mark) && JSON.stringify(request.body).length > chars;

  async function longSession(user) {
    let sessionId;
    for (let turn = 0; turn < 8; turn++) ({ sessionId } = await user.sendUntilEnd('pad '.repeat(1000), { sessionId }));
    return sessionId;
  }

  it('gets one shorter try', async () => {
    const alice = tercet.user();
    const sessionId = await longSession(alice);
    tercet.model.when(tooLong('a little over', 50_000), refuse(400, 'Das geht nicht.'));

    expect((await alice.sendUntilEnd('a little over', { sessionId })).status).toBe('COMPLETED');
    expect(tercet.model.requestsFor('a little over')).toHaveLength(2);
  });

  it('does not leave a session stuck that is far over the limit', async () => {
    const alice = tercet.user();
    const sessionId = await longSession(alice);
    tercet.model.when(tooLong('far over', 14_000), refuse(400, 'Das geht nicht.'));

    const statuses = [];
    for (let turn = 0; turn < 3; turn++) statuses.push((await alice.sendUntilEnd('far over', { sessionId })).status);

    expect(statuses[0]).toBe('FAILED');
    expect(statuses).toContain('COMPLETED');
  });

  it('is not tried again where nothing can be left out', async () => {
    tercet.model.when('first and refused', refuse(400, 'Das geht nicht.'));

    await tercet.user().sendUntilEnd('first and refused');

    expect(tercet.model.requestsFor('first and refused')).toHaveLength(1);
  });
});
