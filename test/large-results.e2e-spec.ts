import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { S3Store } from '../src/storage/stores/s3-store.js';
import { type Garage, startGarage } from './support/garage.js';
import { atFileEnd, needs, until, type User, useTercet } from './support/index.js';
import { attach, blobFolder, blobsOnDisk, download, redBlue } from './support/media.js';

const report = (lines: number) =>
  `${Array.from({ length: lines }, (_, line) => `line ${line}: "café" 😀 <b>\n`).join('')}The password is Zanzibar.\nThe end.`;
const BIG = 171_000;

const configWith = (limits = {}) => `
  const report = ${String(report)};
  const input = { type: 'object' };
  export default {
    identify: (claims) => ({ userId: claims.sub, tenantId: claims.org, admin: Boolean(claims.scope), attributes: {} }),
    limits: ${JSON.stringify(limits)},
    stages: { execution: { tools: ['report', 'pad', 'order'] } },
    tools: [
      { name: 'report', description: 'A report.', input, effect: 'read', execute: ({ lines }) => report(lines) },
      { name: 'pad', description: 'Padding.', input, effect: 'read', execute: ({ size }) => ({ p: 'x'.repeat(size - 8) }) },
      { name: 'order', description: 'Orders.', input, effect: 'database', approval: 'never',
        execute: async (_, { db, runId }) => (await db.query('INSERT INTO orders VALUES ($1)', [runId]), report(1000)) },
    ],
  }`;

const CALLS = `query ($id: ID!) { run(id: $id) { toolCalls {
  id status card { type data text } payload { storageBucket storagePath payloadSha256 size url } } } }`;
const callsOf = async (user: User, { id }) => (await user.gql(CALLS, { id })).run.toolCalls;

/** Has the model make these calls in one batch. */
function ask({ model }, user: User, calls: [name: string, args?: object][], input = {}) {
  const text = randomUUID();
  model.when(text, { calls: calls.map(([name, args = {}]) => ({ name, args })) });
  return user.send(text, input);
}

async function finish(tercet, user: User, calls, input?) {
  const run = await user.waitForEnd(await ask(tercet, user, calls, input));
  return { ...run, calls: await callsOf(user, run) };
}

function keepsLargeResults(tercet, bucket: string, isStored: (path: string) => Promise<boolean> | boolean) {
  it('gives back 5 MB byte for byte, and the model finds a word near its end', async () => {
    const user = tercet.user();
    const whole = Buffer.from(report(BIG));
    tercet.model.when('Find the password', ({ stage, results: [first, second] }) => {
      if (stage === 'intent') return { calls: [{ name: 'plan', args: { todos: [] } }] };
      if (!first) return { calls: [{ name: 'report', args: { lines: BIG } }] };
      if (second) return /password is (\w+)/.exec(second.result.matches[0].text)![1];
      return { calls: [{ name: 'read_tool_result', args: { resultId: first.result.resultId, search: 'PASSWORD' } }] };
    });

    const run = await user.sendUntilEnd('Find the password');

    const [{ card, payload }] = await callsOf(user, run);
    const sha256 = createHash('sha256').update(whole).digest('hex');
    expect(whole.length).toBeGreaterThan(5_000_000);
    expect(run.answer.text).toBe('Zanzibar');
    expect(card).toMatchObject({
      type: 'stored_result_card.v1',
      data: { state: 'STORED', beginning: report(BIG).slice(0, 2048) },
    });
    expect(payload).toMatchObject({
      size: whole.length,
      payloadSha256: sha256,
      storageBucket: null,
      storagePath: null,
    });
    expect((await download(payload.url)).equals(whole)).toBe(true);
    expect((await fetch(payload.url, { method: 'HEAD' })).headers.get('content-disposition')).toBe('attachment');
    expect(JSON.stringify(await user.events(run)).length).toBeLessThan(50_000);
  });

  it('erases results and images with their session', async () => {
    const user = tercet.user();
    const image = await attach(user, await redBlue().png().toBuffer());
    const run = await finish(tercet, user, [['report', { lines: 1000 }]], { attachmentIds: [image.id] });
    const [{ payload }] = await callsOf(tercet.user({ admin: true }), run);
    const stored = () =>
      Promise.all([payload.storagePath, `attachments/${image.id}`].map(async (path) => isStored(path)));
    expect([payload.storageBucket, await stored()]).toEqual([bucket, [true, true]]);

    await user.deleteSession(run.sessionId);

    await expect(download(payload.url)).rejects.toThrow(/^404/);
    await until(async () => !(await stored()).includes(true));
  });
}

describe('on disk', () => {
  const tercet = useTercet({ config: configWith() });
  keepsLargeResults(tercet, 'disk', (path) => blobsOnDisk(tercet.server).includes(path.split('/')[1]!));

  async function storedReport(user = tercet.user(), lines = 1500) {
    const run = await finish(tercet, user, [['report', { lines }]]);
    const read = async (args, reader = user, input: object = { sessionId: run.sessionId }) =>
      (await finish(tercet, reader, [['read_tool_result', { resultId: run.calls[0].id, ...args }]], input)).calls[0];
    return { run, read };
  }

  it('stores only what is over the limit, for each call of a batch', async () => {
    const sizes = [16_384, 16_385, 20_000];
    const { calls } = await finish(
      tercet,
      tercet.user(),
      sizes.map((size) => ['pad', { size }]),
    );

    expect(calls.map(({ payload }) => payload?.size)).toEqual([undefined, 16_385, 20_000]);
    expect(JSON.parse(String(await download(calls[2].payload.url))).p).toHaveLength(19_992);
  });

  it('lets the model page through all of a result in later turns, in replies that stay in their rows', async () => {
    const { read } = await storedReport();
    let text = '';
    for (let offset = 0; offset !== null;) {
      const { card, payload } = await read({ offset });
      expect([payload, Buffer.byteLength(JSON.stringify(card.data)) <= 16_384]).toEqual([null, true]);
      text += card.data.text;
      offset = card.data.nextOffset;
    }

    expect(text).toBe(report(1500));
    expect((await read({ offset: text.length })).card.data.error).toMatch(/past the end/);
  });

  it('tells the model how many matches there are, and where to go on', async () => {
    const { read } = await storedReport();

    const first = (await read({ search: 'CAFÉ' })).card.data;
    const rest = (await read({ search: 'CAFÉ', offset: first.nextOffset })).card.data;

    expect([first.count, first.matches.length, rest.count]).toEqual([1500, 20, 1480]);
    expect((await read({ search: '.*' })).card.data).toEqual({ count: 0, nextOffset: null, matches: [] });
  });

  it('keeps a result from other sessions, users and tenants, as if it did not exist', async () => {
    const owner = tercet.user({ claims: { org: 'a' } });
    const { run, read } = await storedReport(owner);
    const namesake = tercet.user({ userId: owner.id, claims: { org: 'b' } });
    const { card: missing } = await read({ resultId: 'nothing' });

    for (const reader of [owner, tercet.user({ claims: { org: 'a' } }), namesake]) {
      expect(await read({}, reader, {})).toMatchObject({ status: 'FAILED', card: missing });
    }
    expect((await namesake.gql(CALLS, { id: run.id })).run).toBeNull();
  });

  it('gives the model nothing of a result that was changed in storage', async () => {
    const { run, read } = await storedReport();
    const [{ payload }] = await callsOf(tercet.user({ admin: true }), run);
    const file = join(blobFolder(tercet.server), payload.storagePath);
    writeFileSync(file, readFileSync(file, 'utf8').replace('Zanzibar', 'Timbuktu'));

    expect(await read({})).toMatchObject({ status: 'FAILED', card: { text: expect.stringContaining('SHA-256') } });
  });
});

needs('garage').describe('on S3', () => {
  let garage: Garage;
  const tercet = useTercet(async () => ({ config: configWith(), env: (garage = await startGarage()).env }));

  keepsLargeResults(tercet, 'tercet', async (path) => {
    const store = new S3Store(garage.bucket, garage.client);
    return Boolean((await store.get(path).finally(() => store.close()))?.on('error', () => undefined));
  });
});

describe('when the store fails after the effect', () => {
  /** Keeps the path of each upload, and then refuses it or never answers. */
  const store = { paths: new Set<string>(), uploads: 'refuse', deletes: 'work' };
  const s3 = createServer((request, response) => {
    const path = request.url!.split('?')[0]!;
    if (request.method === 'DELETE') {
      return void response.writeHead(store.deletes === 'work' && (store.paths.delete(path), true) ? 204 : 403).end();
    }
    request.resume().on('end', () => {
      store.paths.add(path);
      if (store.uploads !== 'hang') response.writeHead(store.uploads === 'work' ? 200 : 403).end();
    });
  });
  const tercet = useTercet(async () => {
    await once(s3.listen(0, '127.0.0.1'), 'listening');
    atFileEnd(() => s3.close().closeAllConnections());
    const env = {
      S3_BUCKET: 'tercet',
      S3_ENDPOINT: `http://127.0.0.1:${(s3.address() as { port: number }).port}`,
      AWS_ACCESS_KEY_ID: 'id',
      AWS_SECRET_ACCESS_KEY: 'secret',
      AWS_EC2_METADATA_DISABLED: 'true',
      TERCET_LEASE_MS: '2000',
    };
    return { config: configWith({ unattachedUploadMs: 2000 }), env };
  });
  beforeAll(() => tercet.sql('CREATE TABLE orders ("runId" uuid)'));

  async function order(uploads: string) {
    store.uploads = uploads;
    const user = tercet.user();
    const run = await ask(tercet, user, [['order']]);
    if (uploads === 'hang') await until(() => store.paths.size > 0);
    return { user, run };
  }

  async function outcomeOf(user: User, run) {
    const { status } = await user.waitForEnd(run);
    const [call] = await callsOf(user, run);
    const orders = await tercet.sql('SELECT FROM orders WHERE "runId" = $1', [run.id]);
    const announced = (await user.events(run)).findLast(({ card }) => card).card.data.state;
    return { status, orders: orders.length, call, announced };
  }

  const doneButNotKept = {
    orders: 1,
    announced: 'NOT_KEPT',
    call: { status: 'SUCCEEDED', payload: null, card: { text: expect.stringContaining('full result was not kept') } },
  };
  const nothingIsLeft = () =>
    until(async () => store.paths.size === 0 && (await tercet.sql('SELECT FROM tercet.blob')).length === 0);

  it('counts the call as done, and tells the model that its full result was not kept', async () => {
    const { user, run } = await order('refuse');

    expect(await outcomeOf(user, run)).toMatchObject({ status: 'COMPLETED', ...doneButNotKept });
    expect(tercet.model.requests.at(-1)!.results[0]!.result).toMatchObject({
      note: expect.stringContaining('not kept'),
    });
    await nothingIsLeft();
  });

  it('does the same after a crash in mid-upload, during which no transaction was open', async () => {
    const { user, run } = await order('hang');
    const open = await tercet.sql(
      `SELECT FROM pg_stat_activity WHERE datname = current_database()
      AND state = 'idle in transaction' AND application_name LIKE '%' || $1 || '%'`,
      [run.id],
    );

    await tercet.server.kill();
    await tercet.server.start();

    expect(open).toEqual([]);
    expect(await outcomeOf(user, run)).toMatchObject({ status: 'COMPLETED', ...doneButNotKept });
    await nothingIsLeft();
  });

  it('does the same after a cancel in mid-upload', async () => {
    const { user, run } = await order('hang');

    await user.cancel(run);

    expect(await outcomeOf(user, run)).toMatchObject({ status: 'CANCELLED', ...doneButNotKept });
    await nothingIsLeft();
  });

  it('leaves no row or blob of a session that is deleted in mid-upload', async () => {
    const { user, run } = await order('hang');

    await user.deleteSession(run.sessionId);

    await nothingIsLeft();
    expect(await tercet.sql('SELECT FROM tercet.tool_call WHERE "runId" = $1', [run.id])).toEqual([]);
  });

  it("erases a deleted session's blobs once the store is back", async () => {
    const { user, run } = await order('work');
    await user.waitForEnd(run);
    store.deletes = 'refuse';

    expect([await user.deleteSession(run.sessionId), store.paths.size]).toEqual([true, 1]);

    store.deletes = 'work';
    await nothingIsLeft();
  });
});
