import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import sharp from 'sharp';
import { atFileEnd, until, useTercet } from './support/index.js';

const tercet = useTercet({
  env: { TERCET_RUNS_PER_MINUTE: '1000' },
  config: `export default {
    identify: ({ sub, org, scope }) => ({ userId: sub, tenantId: org, admin: scope === 'tercet:admin' }),
    tools: [
      { name: 'wire', description: 'Wires money.', input: { type: 'object' }, effect: 'external', approval: 'never',
        execute() { throw new Error('read ECONNRESET'); } },
      { name: 'dump', description: 'Reads a lot.', input: { type: 'object' }, effect: 'read',
        execute: () => 'x'.repeat(50_000) },
    ],
  }`,
});

const LUNCH = { name: 'create_calendar_event', args: { title: 'Lunch', start: '2031-05-01T12:00' } };

const RUNS = `query ($filter: RunFilter, $first: Int! = 50, $after: String) {
  adminRuns(filter: $filter, first: $first, after: $after) {
    nodes { id userId tenantId createdAt } pageInfo { hasNextPage endCursor }
  }
}`;
const ATTENTION = `{
  adminPendingApprovals { nodes { runId } }
  adminUnknownOutcomes { nodes { name run { id } } }
}`;
const TIMELINE = `query ($id: ID!) {
  adminTimeline(runId: $id) {
    __typename durationMs
    ... on StageEntry { stage }
    ... on ModelCallEntry { model inputTokens }
    ... on ToolCallEntry { proposedArgs toolCall { args status } }
    ... on ApprovalEntry { reason approval { status decidedBy } }
    ... on ErrorEntry { code }
  }
}`;
const ERASE = `mutation ($userId: String!, $tenantId: String) {
  eraseUser(userId: $userId, tenantId: $tenantId) { sessions calendarEvents }
}`;

let tenants = 0;

function newTenant() {
  tercet.model.when('Book', { calls: [LUNCH] }).when('Wire', { calls: [{ name: 'wire' }] });
  const org = `tenant-${++tenants}`;
  const member = (options = {}) => tercet.user({ ...options, claims: { org } });
  return { org, member, admin: member({ admin: true }), alice: member() };
}

async function runIds(admin, filter) {
  return (await admin.gql(RUNS, { filter })).adminRuns.nodes.map(({ id }) => id);
}

it('refuses a non-admin every admin operation, even on their own data', async () => {
  const alice = tercet.user();
  const { id } = await alice.sendUntilEnd('Hello');
  const operations = {
    stages: '{ stages { model } }',
    adminRuns: '{ adminRuns { nodes { id } } }',
    adminPendingApprovals: '{ adminPendingApprovals { nodes { id } } }',
    adminUnknownOutcomes: '{ adminUnknownOutcomes { nodes { id } } }',
    adminTimeline: `{ adminTimeline(runId: "${id}") { startedAt } }`,
    adminScenario: `{ adminScenario(runId: "${id}") }`,
    usage: '{ usage { cost } }',
    auditLog: '{ auditLog { nodes { id } } }',
    failedDeliveries: '{ failedDeliveries { nodes { id } } }',
    redeliver: `mutation { redeliver(id: "${id}") }`,
    resolveOutcome: `mutation { resolveOutcome(toolCallId: "${id}", happened: true) { id } }`,
    eraseUser: `mutation { eraseUser(userId: "${alice.id}") { sessions } }`,
  };

  for (const operation of Object.values(operations)) {
    await expect(alice.gql(operation)).rejects.toMatchObject({ code: 'FORBIDDEN' });
  }

  const roots = await alice.gql(
    '{ __schema { queryType { ...F } mutationType { ...F } } } fragment F on __Type { fields { name description } }',
  );
  const fields = Object.values(roots.__schema).flatMap((type) => type.fields);
  const forAdmins = fields.filter(({ description }) => description?.startsWith('Admin only')).map(({ name }) => name);
  expect(forAdmins.sort()).toEqual(Object.keys(operations).sort());
  expect(await alice.gql('{ viewer { userId tenantId admin } }')).toEqual({
    viewer: { userId: alice.id, tenantId: null, admin: false },
  });
});

describe('the list of runs', () => {
  it('is filtered by status, user and time, and paged from the newest', async () => {
    const { admin, alice, member } = newTenant();
    const first = await alice.sendUntilEnd('Hello');
    const paused = await alice.sendUntilPaused('Book');
    const last = await member().sendUntilEnd('Hello');
    const page = (await admin.gql(RUNS, { first: 2 })).adminRuns;
    const middle = page.nodes[1].createdAt;

    expect(page).toMatchObject({ nodes: [{ id: last.id }, { id: paused.id }], pageInfo: { hasNextPage: true } });
    expect((await admin.gql(RUNS, { first: 2, after: page.pageInfo.endCursor })).adminRuns).toMatchObject({
      nodes: [{ id: first.id, userId: alice.id }],
      pageInfo: { hasNextPage: false },
    });
    expect(await runIds(admin, { statuses: ['AWAITING_APPROVAL'] })).toEqual([paused.id]);
    expect(await runIds(admin, { statuses: ['COMPLETED', 'FAILED'], userId: alice.id })).toEqual([first.id]);
    expect(await runIds(admin, { from: middle })).toEqual([last.id, paused.id]);
    expect(await runIds(admin, { from: '0001-01-01T00:00:00Z', to: middle })).toEqual([first.id]);
    expect(await runIds(admin, { userId: "nobody\u0000'" })).toEqual([]);
  });

  it('refuses a bad page size or cursor', async () => {
    const { admin } = newTenant();

    await expect(admin.gql(RUNS, { first: 0 })).rejects.toMatchObject({ code: 'BAD_USER_INPUT' });
    await expect(admin.gql(RUNS, { after: 'page 2' })).rejects.toMatchObject({ code: 'BAD_USER_INPUT' });
  });
});

it("shows an admin their own tenant's runs, approvals and unknown outcomes, and one with no tenant all", async () => {
  const [ours, theirs] = [newTenant(), newTenant()];
  const paused = await ours.alice.sendUntilPaused('Book');
  const wired = await ours.alice.sendUntilEnd('Wire');
  const operator = tercet.user({ admin: true });

  expect(await ours.admin.gql(ATTENTION)).toEqual({
    adminPendingApprovals: { nodes: [{ runId: paused.id }] },
    adminUnknownOutcomes: { nodes: [{ name: 'wire', run: { id: wired.id } }] },
  });
  expect(await theirs.admin.gql(ATTENTION)).toEqual({
    adminPendingApprovals: { nodes: [] },
    adminUnknownOutcomes: { nodes: [] },
  });
  for (const filter of [{}, { tenantId: ours.org }, { tenantId: '' }, { userId: ours.alice.id, tenantId: ours.org }]) {
    expect(await runIds(theirs.admin, filter)).toEqual([]);
  }
  expect(await theirs.admin.gql(TIMELINE, { id: wired.id })).toEqual({ adminTimeline: null });
  await expect(theirs.admin.gql(ERASE, { userId: ours.alice.id, tenantId: ours.org })).rejects.toMatchObject({
    code: 'FORBIDDEN',
  });
  expect(await runIds(operator, { tenantId: ours.org })).toEqual([wired.id, paused.id]);
  expect(await runIds(operator, { userId: ours.alice.id })).toEqual([wired.id, paused.id]);
});

it("tells a run's stages, model calls, decisions, tools and errors in order", async () => {
  const { admin, alice } = newTenant();
  let broken = true;
  tercet.model.when('Plan lunch', { calls: [LUNCH], answer: () => (broken ? { error: { status: 400 } } : 'Done.') });
  const run = await alice.sendUntilPaused('Plan lunch');
  const editedArgs = { ...LUNCH.args, title: 'Brunch' };
  await alice.decide(run, [{ approvalId: run.approvals[0].id, approve: true, editedArgs, reason: 'Earlier' }]);
  await alice.waitForEnd(run);
  broken = false;
  await alice.retry(run);
  await alice.waitForStatus(run, 'COMPLETED');

  const { adminTimeline } = await admin.gql(TIMELINE, { id: run.id });

  const modelCall = { model: 'scripted', inputTokens: expect.any(Number) };
  expect(adminTimeline).toMatchObject([
    { stage: 'INTENT' },
    modelCall,
    { stage: 'EXECUTION' },
    modelCall,
    { reason: 'Earlier', approval: { status: 'APPROVED', decidedBy: alice.id } },
    { stage: 'EXECUTION' },
    { proposedArgs: LUNCH.args, toolCall: { args: editedArgs, status: 'SUCCEEDED' } },
    { stage: 'ORGANIZATION' },
    { code: 'MODEL_FAILED' },
    { stage: 'ORGANIZATION' },
    modelCall,
  ]);
  expect(adminTimeline.filter(({ durationMs }) => durationMs === null)).toEqual([]);
});

it('reads a list with one statement for each field, however many rows it has', async () => {
  const { admin, alice } = newTenant();
  const rows = 20;
  await Promise.all(
    Array.from({ length: rows }, () => [alice.sendUntilPaused('Book'), alice.sendUntilEnd('Wire')]).flat(),
  );
  const counter = await countSelects(tercet.database.url);
  const api = await tercet.startServer({ role: 'api', databaseUrl: counter.url });
  const RUN = `id input { text attachments { id } } answer { text } todos { title } usage { modelCalls }
    toolCalls { name payload { size } } approvals { toolCall { name } }`;
  const lists = [
    [admin, `{ list: adminRuns { nodes { ${RUN} } } }`],
    [admin, '{ list: adminPendingApprovals { nodes { toolCall { run { userId input { text } } } } } }'],
    [admin, '{ list: adminUnknownOutcomes { nodes { run { userId input { text } } } } }'],
    [alice, `{ list: sessions(first: 40) { nodes { eventCursor activeRun { ${RUN} } } } }`],
    [alice, '{ list: sessions(first: 40) { nodes { messages(last: 3) { nodes { text toolCalls { name } } } } } }'],
  ];

  for (const [user, query] of lists) {
    counter.selects = 0;
    const { list } = await user.on(api).gql(query);

    expect(list.nodes.length).toBeGreaterThanOrEqual(rows);
    expect({ query, few: counter.selects > 0 && counter.selects < rows }).toEqual({ query, few: true });
  }
  await api.stop();
});

it("erases all of one user's data, in mid-run too, and nobody else's", async () => {
  const { admin, alice, org } = newTenant();
  const namesake = newTenant().member({ userId: alice.id });
  const png = await sharp({ create: { width: 4, height: 4, channels: 3, background: 'red' } })
    .png()
    .toBuffer();
  const upload = async (user) => (await user.post('/v1/agent/attachments').attach('file', png, 'red.png')).body;
  const files = () =>
    readdirSync(join(tercet.server.options.cwd, '.tercet'), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ name }) => name);
  tercet.model.when('Dump', { calls: [{ name: 'dump' }] }).when('Hang', { answer: { text: 'Well', end: 'silence' } });
  for (const user of [alice, namesake]) await user.waitForEnd(await user.approve(await user.sendUntilPaused('Book')));
  const kept = await upload(namesake);
  const [attached, loose] = [await upload(alice), await upload(alice)];
  await alice.sendUntilEnd('Dump', { attachmentIds: [attached.id] });
  await alice.send('Hang');
  const request = await tercet.model.waitForRequest('Hang');
  expect(files()).toHaveLength(4);

  const { eraseUser } = await admin.gql(ERASE, { userId: alice.id });

  expect(eraseUser).toEqual({ sessions: 3, calendarEvents: 1 });
  const owned = await tercet.sql(
    `SELECT table_name FROM information_schema.columns WHERE table_schema = 'tercet' AND column_name = 'userId'`,
  );
  expect(owned.length).toBeGreaterThanOrEqual(6);
  for (const { table_name: table } of owned) {
    const left = await tercet.sql(`SELECT * FROM tercet.${table} WHERE "tenantId" = $1 AND "userId" = $2`, [
      org,
      alice.id,
    ]);
    expect({ table, left }).toEqual({ table, left: [] });
  }
  await until(() => request.closed && files().length === 1);
  expect(files()).toEqual([kept.id]);
  expect((await fetch(loose.url)).status).toBe(404);
  expect(await namesake.calendar('2031-01-01T00:00:00Z', '2032-01-01T00:00:00Z')).toHaveLength(1);
  expect(await admin.gql(ERASE, { userId: alice.id })).toEqual({ eraseUser: { sessions: 0, calendarEvents: 0 } });
});

/** A way to the test's Postgres that counts the SELECTs which it reports as complete. */
async function countSelects(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const socketPath = join(url.searchParams.get('host'), `.s.PGSQL.${url.searchParams.get('port')}`);
  const counter = { selects: 0, url: '' };
  const proxy = createServer((near) => {
    const far = connect(socketPath);
    far.on('data', (data) => (counter.selects += data.toString('latin1').match(/SELECT \d+\0/g)?.length ?? 0));
    near.pipe(far).pipe(near);
    for (const end of [near, far]) end.on('error', () => [near, far].forEach((socket) => socket.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  atFileEnd(() => proxy.close());
  counter.url = `postgres://${url.username}@127.0.0.1:${proxy.address().port}${url.pathname}`;
  return counter;
}
