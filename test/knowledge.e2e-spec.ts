import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { fitting } from './support/card-schemas.js';
import { repoRoot, runCli, tempDir, until, useTercet } from './support/index.js';
import {
  answerOf,
  documentOf,
  keysFound,
  knowledgeConfig,
  paragraphs,
  put,
  putUntilReady,
  sample,
  search,
  tenantOn,
} from './support/knowledge.js';

const tercet = useTercet({
  config: knowledgeConfig(`limits: { userKnowledgeChars: 1_500_000 }, agents: { desk: { delegates: ['default'] } }`),
  env: { TERCET_LEASE_MS: '2000' },
});
const remove = async (user, { id }) =>
  (await user.gql('mutation ($id: ID!) { deleteDocument(id: $id) }', { id })).deleteDocument;
const searching = (query) => ({ name: 'search_knowledge', args: { query } });
const STRAY = 'SELECT count(*)::integer FROM tercet.posting WHERE "passageId" NOT IN (SELECT id FROM tercet.passage)';

describe('a search by keywords', () => {
  it('ranks a rare word above a common one and a short passage above a long one, in any script', async () => {
    const { alice } = tenantOn(tercet);
    const texts = {
      long: `The refund comes. ${'Other words follow here. '.repeat(30)}`,
      short: 'The refund comes.',
      common: 'The the the the parcel.',
      zh: '退款将在五个工作日内到账。',
      ko: '환불은 영업일 기준 5일 이내에 처리됩니다.',
      fr: 'Le café est fermé.',
    };
    for (const [key, text] of Object.entries(texts)) await putUntilReady(alice, { key, text });

    expect([await keysFound(alice, 'REFUNDS'), await keysFound(alice, 'comes parcel')]).toEqual([
      ['short', 'long'],
      ['common', 'short', 'long'],
    ]);
    expect(
      await Promise.all(['什么时候退款', '환불이 언제', 'cafe', `'; \0 %`, ''].map((query) => keysFound(alice, query))),
    ).toEqual([['zh'], ['ko'], ['fr'], [], []]);
  });

  it("reaches the caller's own, their tenant's and everyone's, however many others match better", async () => {
    const [ours, theirs, operator] = [tenantOn(tercet), tenantOn(tercet), tercet.user({ admin: true })];
    await putUntilReady(theirs.admin, { key: 'theirs', scope: 'TENANT', text: paragraphs(300, () => 'zebra zebra') });
    await putUntilReady(ours.bob, { key: 'bobs', text: 'zebra' });
    const own = await putUntilReady(ours.alice, { key: 'own', text: 'A zebra, and more.' });
    const shared = await putUntilReady(ours.admin, { key: 'tenant', scope: 'TENANT', text: 'A zebra, and more.' });
    const all = await putUntilReady(operator, { key: 'all', scope: 'EVERYONE', text: 'A zebra, and more.' });

    expect(await keysFound(ours.alice, 'zebra')).toEqual(['all', 'own', 'tenant']);
    expect((await ours.alice.gql('{ documents { nodes { key mayDelete } } }')).documents.nodes).toEqual([
      { key: 'all', mayDelete: false },
      { key: 'tenant', mayDelete: false },
      { key: 'own', mayDelete: true },
    ]);
    const namesake = tercet.user({ userId: ours.alice.id, claims: { tenant: theirs.id } });
    expect([
      await documentOf(namesake, own),
      await remove(ours.admin, own),
      await remove(theirs.admin, shared),
    ]).toEqual([null, false, false]);
    const writing = (user, scope) => () => put(user, { key: 'k', text: 't', scope });
    for (const refused of [
      writing(ours.alice, 'TENANT'),
      writing(ours.admin, 'EVERYONE'),
      () => remove(ours.alice, shared),
      () => remove(ours.admin, all),
    ]) {
      await expect(refused()).rejects.toMatchObject({ code: 'FORBIDDEN' });
    }
    expect([await remove(operator, all), await keysFound(ours.alice, 'zebra')]).toEqual([true, ['own', 'tenant']]);
  });
});

describe('putDocument', () => {
  it('replaces by key, across a crash, with no moment when both versions or neither are found', async () => {
    const { alice } = tenantOn(tercet);
    const api = alice.on(await tercet.startServer({ role: 'api' }));
    const version = (name) => ({
      key: 'guide',
      text: paragraphs(1200, (at) => `${at % 600 === 0 ? 'walrus' : 'filler'} ${name} n${at}`),
    });
    const first = await putUntilReady(api, version('old'));
    const seen = new Set();
    const look = async () => seen.add((await search(api, 'walrus')).map(({ text }) => text.split(' ')[1]).join());

    await tercet.server.kill();
    await put(api, version('overtaken'));
    expect(await put(api, version('new'))).toMatchObject({ id: first.id, status: 'INDEXING' });
    await look();
    const restarted = tercet.server.start();
    await until(
      async () => (await tercet.sql(`SELECT FROM tercet.passage WHERE text LIKE '% new %' AND length > 0`)).length > 0,
    );
    tercet.server.signal('SIGSTOP');
    await look();
    await restarted;
    await tercet.server.kill();
    await Promise.all([tercet.server.start(), until(async () => (await look()).has('new,new'))]);

    expect([...seen]).toEqual(['old,old', 'new,new']);
    expect(await put(api, version('new'))).toMatchObject({ status: 'READY' });
    await until(
      async () => (await tercet.sql(`SELECT FROM tercet.document_version WHERE state <> 'live'`)).length === 0,
    );
    expect(await tercet.sql(STRAY)).toEqual([{ count: 0 }]);
  });

  it.each([
    [{ key: ' ', text: 'a' }, /^key must/],
    [{ key: 'a' }, /either text or attachmentId/],
    [{ key: 'a', text: ' \n' }, /no text/],
    [{ key: 'a', text: 'a', url: 'javascript:alert(1)' }, /^url must/],
    [{ key: 'a', text: 'a '.repeat(750_001) }, /userKnowledgeChars/],
  ])('refuses bad input %#', async (input, why) => {
    await expect(put(tercet.user(), input)).rejects.toThrow(why);
  });

  it("leaves nothing of an erased user's, and all of their tenant's", async () => {
    const { alice, bob, admin } = tenantOn(tercet);
    await putUntilReady(admin, { key: 'kept', scope: 'TENANT', text: 'quokka policy' });
    await putUntilReady(alice, { key: 'private', text: 'quokka private' });
    await put(alice, { key: 'private-2', text: paragraphs(500, () => 'quokka private') });

    await admin.gql('mutation ($id: String!) { eraseUser(userId: $id) { sessions } }', { id: alice.id });

    const left = `SELECT FROM tercet.passage WHERE text LIKE '%private%' UNION ALL SELECT FROM tercet.document_version WHERE title LIKE 'private%'
      UNION ALL SELECT FROM tercet.collection WHERE "userId" = $1`;
    expect([await tercet.sql(left, [alice.id]), await tercet.sql(STRAY), await keysFound(bob, 'quokka')]).toEqual([
      [],
      [{ count: 0 }],
      ['kept'],
    ]);
  });
});

describe('an answer', () => {
  it('cites what its own run found, and loses the marks that name nothing', async () => {
    const { alice } = tenantOn(tercet);
    await putUntilReady(alice, {
      key: 'returns',
      title: 'Returns',
      url: 'https://example.com/r',
      text: 'Returns take 30 days.',
    });
    await putUntilReady(alice, { key: 'post', text: 'Shipping is free.' });
    tercet.model.when('Returns?', { calls: [searching('returns')], answer: '30 days [1][4], see `a[7]`.' });
    tercet.model.when('Shipping?', { calls: [searching('shipping')], answer: 'Free [2], as I said [1].' });

    const run = await alice.sendUntilEnd('Returns?');
    const next = await alice.sendUntilEnd('Shipping?', { sessionId: run.sessionId });

    const document = { key: 'returns', title: 'Returns', url: 'https://example.com/r', attached: false };
    expect(await answerOf(alice, run)).toEqual({
      text: '30 days [1], see `a[7]`.',
      sources: [{ mark: 1, text: 'Returns take 30 days.', page: null, sheet: null, document }],
    });
    expect(await answerOf(alice, next)).toMatchObject({
      text: 'Free [2], as I said.',
      sources: [{ document: { key: 'post' } }],
    });
    expect(fitting(run.toolCalls[0].card).text).toBe('[1] Returns');
    expect(tercet.model.requestsFor('Returns?').at(-1).results[0].result.passages).toEqual([
      '[1] (Returns) Returns take 30 days.',
    ]);
  });

  it('is asked for once the model makes the same search again', async () => {
    const { alice } = tenantOn(tercet);
    await putUntilReady(alice, { key: 'loop', text: 'Round and round.' });
    tercet.model.when('Again?', { calls: Array(10).fill([searching('round')]) });

    expect((await alice.sendUntilEnd('Again?')).toolCalls).toHaveLength(2);
  });

  it('cites what a delegate cited', async () => {
    const { alice } = tenantOn(tercet);
    await putUntilReady(alice, { key: 'hours', text: 'We open at nine.' });
    tercet.model.when('Find the hours', { calls: [searching('open')], answer: 'Nine [1].' });
    tercet.model.when('When?', {
      calls: [{ name: 'ask_default', args: { task: 'Find the hours' } }],
      answer: 'At nine [1] [2].',
    });

    const run = await alice.sendUntilEnd('When?', { agent: 'desk' });

    expect(await answerOf(alice, run)).toMatchObject({
      text: 'At nine [1].',
      sources: [{ document: { key: 'hours' } }],
    });
  });
});

it('tercet ingest shows progress, skips what has not changed, goes on past a bad file, and prunes', async () => {
  const [{ id, alice }, folder] = [tenantOn(tercet), tempDir()];
  const write = (path, content) => writeFileSync(join(folder, path), content);
  const ingest = (...more) =>
    runCli(['ingest', folder, '--tenant', id, '--url', 'https://example.com/', ...more], {
      env: { DATABASE_URL: tercet.database.url },
    });
  mkdirSync(join(folder, 'a b'));
  write('a b/faq.md', '# Questions\n\nOtters are welcome.');
  for (const name of ['handbook.pdf', 'encrypted.pdf', '~$open.docx', 'logo.png'])
    write(name, sample(name.endsWith('pdf') ? name : 'scan.pdf'));

  symlinkSync(join(repoRoot, 'README.md'), join(folder, 'link.md'));
  const first = await ingest();
  expect([first.code, first.stdout]).toEqual([
    1,
    expect.stringMatching(
      /\[2\/4\] failed encrypted.pdf: .*encrypted.*2 added, 0 updated, 0 unchanged, 0 deleted, 2 failed/s,
    ),
  ]);
  expect(await search(alice, 'otter')).toMatchObject([
    { document: { key: 'a b/faq.md', title: 'Questions', url: 'https://example.com/a%20b/faq.md' } },
  ]);
  expect(await keysFound(tercet.user(), 'otter')).toEqual([]);

  for (const name of ['encrypted.pdf', 'link.md']) rmSync(join(folder, name));
  write('a b/faq.md', 'Beavers are welcome.');
  expect(await ingest()).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('0 added, 1 updated, 1 unchanged, 0 deleted'),
  });
  rmSync(join(folder, 'handbook.pdf'));
  expect((await ingest('--prune')).stdout).toContain('deleted handbook.pdf');
  expect([await keysFound(alice, 'otter Lisbon'), await keysFound(alice, 'beaver')]).toEqual([[], ['a b/faq.md']]);
});
