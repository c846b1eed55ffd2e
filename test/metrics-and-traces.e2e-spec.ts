import { beforeAll, expect, it } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createEvent, Gate, runCli, type Server, tempDir, until, useTercet } from './support/index.js';
import { startOtlpReceiver } from './support/otlp-receiver.js';

const config = `export default {
  identify: (claims) => ({ userId: claims.sub, tenantId: claims.org, admin: claims.scope === 'tercet:admin' }),
}`;

let receiver: Awaited<ReturnType<typeof startOtlpReceiver>>;
let worker: Server;

const tercet = useTercet(async () => {
  receiver = await startOtlpReceiver();
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_BSP_SCHEDULE_DELAY: '20',
    TERCET_LEASE_MS: '2500',
  };
  return { role: 'api', config, env };
});

beforeAll(async () => {
  worker = await tercet.startServer({ role: 'worker', env: { OTEL_SERVICE_NAME: 'worker' } });
});

/** Each sample's value, by its name and labels. */
async function metricsOf(server: Server): Promise<Record<string, number>> {
  const { text } = await server.user({ admin: true }).get('/metrics').expect(200);
  const samples = text.split('\n').filter((line) => line && !line.startsWith('#'));
  return Object.fromEntries(samples.map((line) => [line.replace(/ \S+$/, ''), Number(line.split(' ').at(-1))]));
}

/** Each span's name after those of its ancestors. */
function pathsOf(spans) {
  const pathOf = (span) => {
    const parent = spans.find(({ spanId }) => spanId === span.parentSpanId);
    return parent ? `${pathOf(parent)} > ${span.name}` : span.name;
  };
  return spans.map((span) => pathOf(span).replaceAll('invoke_agent tercet', 'run')).sort();
}

const named = (spans, name: string) => spans.find((span) => span.name === name);

it("shows the metrics of every role to an admin, but not to a stranger, a user or one tenant's admin", async () => {
  for (const server of [tercet.server, worker]) {
    expect((await fetch(`${server.url}/metrics`)).status).toBe(401);
    await server.user().get('/metrics').expect(403);
    await server
      .user({ admin: true, claims: { org: 'acme' } })
      .get('/metrics')
      .expect(403);
    await server
      .user({ admin: true })
      .get('/metrics')
      .expect('Content-Type', /^text\/plain;.*version=0\.0\.4/);
    expect(await metricsOf(server)).toMatchObject({
      'tercet_runs_total{outcome="failed"}': 0,
      tercet_runs_due: 0,
      process_resident_memory_bytes: expect.any(Number),
    });
  }
});

it('counts a run and makes one trace of it, across the queue and a pause, with none of its text', async () => {
  const alice = tercet.user();
  const usage = { inputTokens: 70, outputTokens: 7 };
  tercet.model.when('Secret lunch', { calls: [createEvent('Secret title')], answer: { text: 'Secret answer', usage } });
  const run = await alice.sendUntilPaused('Secret lunch');
  await alice.approve(run);
  await alice.waitForEnd(run);

  const spans = await receiver.waitFor(run, 12);
  expect(pathsOf(spans)).toEqual([
    'run',
    'run > approval',
    'run > queue',
    'run > queue',
    'run > stage execution',
    'run > stage execution',
    'run > stage execution > chat scripted',
    'run > stage execution > execute_tool create_calendar_event',
    'run > stage intent',
    'run > stage intent > chat scripted',
    'run > stage organization',
    'run > stage organization > chat scripted',
  ]);
  expect(new Set(spans.map(({ traceId }) => traceId))).toEqual(new Set([run.id.replaceAll('-', '')]));
  for (const span of spans) {
    const parent = spans.find(({ spanId }) => spanId === span.parentSpanId) ?? span;
    expect([span.name, parent.from <= span.from && span.to <= parent.to]).toEqual([span.name, true]);
  }
  expect(named(spans, 'approval')).toMatchObject({ service: 'tercet' });
  expect(named(spans, 'invoke_agent tercet')).toMatchObject({
    service: 'worker',
    attributes: { 'gen_ai.operation.name': 'invoke_agent', 'gen_ai.conversation.id': run.sessionId },
  });
  expect(spans.findLast(({ name }) => name === 'chat scripted').attributes).toMatchObject({
    'gen_ai.operation.name': 'chat',
    'gen_ai.provider.name': 'openai',
    'gen_ai.request.model': 'scripted',
    'gen_ai.usage.input_tokens': 70,
    'gen_ai.usage.output_tokens': 7,
    'server.address': '127.0.0.1',
  });
  expect(receiver.requests.map(({ body }) => body).join()).not.toContain('Secret');

  expect(await metricsOf(tercet.server)).toMatchObject({
    tercet_runs_accepted_total: 1,
    'tercet_approvals_total{status="approved"}': 1,
    'tercet_runs_total{outcome="completed"}': 0,
  });
  expect(await metricsOf(worker)).toMatchObject({
    'tercet_runs_total{outcome="completed"}': 1,
    tercet_queue_wait_seconds_count: 2,
    tercet_first_token_seconds_count: 1,
    'tercet_stage_duration_seconds_count{stage="execution"}': 2,
    'tercet_tool_duration_seconds_count{tool="create_calendar_event"}': 1,
    'tercet_tool_calls_total{tool="create_calendar_event",status="succeeded"}': 1,
    'tercet_tokens_total{stage="organization",model="scripted",type="input"}': 70,
    'tercet_tokens_total{stage="organization",model="scripted",type="output"}': 7,
    'tercet_recoveries_total{cause="expired_lease"}': 0,
  });
});

it("joins the sender's trace, keeps to its sampling, and ignores a broken header", async () => {
  tercet.model.when('Hello', { answer: 'Hi.' });
  const [traceId, spanId] = ['0af7651916cd43dd8448eb211c80319c', 'b7ad6b7169203331'];
  const send = async (traceparent: string) => {
    const alice = tercet.user();
    const query = 'mutation { startRun(input: { text: "Hello" }) { id } }';
    return alice.waitForEnd((await alice.post('/graphql').set({ traceparent }).send({ query })).body.data.startRun);
  };

  const unsampled = await send(`00-${traceId}-${spanId}-00`);
  const joined = await receiver.waitFor(await send(`00-${traceId}-${spanId}-01`), 6);
  const alone = await receiver.waitFor(await send(`00-${traceId}-0000000000000000-01`), 6);

  expect(joined.map((span) => span.traceId)).toEqual(Array(6).fill(traceId));
  expect(named(joined, 'invoke_agent tercet').parentSpanId).toBe(spanId);
  expect(alone[0].traceId).not.toBe(traceId);
  expect(receiver.spansOf(unsampled)).toEqual([]);
});

it('makes no time series for a tool name that the model invented', async () => {
  tercet.model.when('Invent', { calls: [{ name: 'made_up_1' }, { name: 'made_up_2' }] });
  await tercet.user().sendUntilEnd('Invent');

  const metrics = await metricsOf(worker);
  expect(metrics['tercet_tool_calls_total{tool="(unknown)",status="failed"}']).toBe(2);
  expect(Object.keys(metrics).join()).not.toContain('made_up');
});

it('marks a failure, and puts the retry in the same trace', async () => {
  const alice = tercet.user();
  const replies = [{ error: { status: 400 } }, 'At last.'];
  tercet.model.when('Flaky', { answer: () => replies.shift() });
  const run = await alice.sendUntilEnd('Flaky');
  await alice.retry(run);
  await alice.waitForEnd(run);

  const spans = await receiver.waitFor(run, 9);
  expect(new Set(spans.map(({ spanId }) => spanId)).size).toBe(9);
  expect(pathsOf(spans)).toContain('run > run > stage intent > chat scripted');
  expect(spans.filter(({ status }) => status.code === 2)).toMatchObject([
    { name: 'stage intent', attributes: { 'error.type': 'MODEL_FAILED' } },
    { name: 'invoke_agent tercet', attributes: { 'error.type': 'MODEL_FAILED' } },
  ]);
  expect(await metricsOf(worker)).toMatchObject({
    'tercet_runs_total{outcome="failed"}': 1,
    'tercet_run_failures_total{code="MODEL_FAILED"}': 1,
  });
});

it("closes the worker's stage when another process cancels the run", async () => {
  const alice = tercet.user();
  tercet.model.when('Endless', { answer: { text: ['Well', new Gate()] } });
  const run = await alice.send('Endless');
  await alice.follow(run).waitFor('TEXT_MESSAGE_CONTENT');
  await alice.cancel(run);

  const spans = await receiver.waitFor(run, 3);
  expect(pathsOf(spans)).toEqual(['run', 'run > queue', 'run > stage intent']);
  expect(named(spans, 'stage intent').from - named(spans, 'queue').to).toBeLessThanOrEqual(0n);
  expect(await metricsOf(tercet.server)).toMatchObject({ 'tercet_runs_total{outcome="cancelled"}': 1 });
});

it('shows the backlog while no worker lives, then the recovery, with text once that is turned on', async () => {
  const alice = tercet.user();
  const gate = new Gate();
  tercet.model.when('Crash', { answer: { text: ['Still', gate, ' here.'] } });
  const run = await alice.send('Crash');
  await receiver.waitFor(run, 1);
  await worker.kill();
  gate.open();
  const waiting = await alice.send('Hello');
  expect(await metricsOf(tercet.server)).toMatchObject({ tercet_runs_due: 1, tercet_runs_running: 1 });

  await worker.start({ env: { TERCET_TRACE_CONTENT: 'true' } });
  await alice.waitForEnd(waiting);

  const spans = await receiver.waitFor(run, 7);
  expect(pathsOf(spans)).toEqual(expect.arrayContaining(['run > recovery', 'run > stage intent > chat scripted']));
  const { attributes } = named(spans, 'invoke_agent tercet');
  expect(JSON.parse(attributes['gen_ai.input.messages'])).toMatchObject([{ parts: [{ content: 'Crash' }] }]);
  expect(JSON.parse(attributes['gen_ai.output.messages'])).toMatchObject([{ parts: [{ content: 'Still here.' }] }]);
  expect(await metricsOf(worker)).toMatchObject({ 'tercet_recoveries_total{cause="expired_lease"}': 1 });
});

it('answers while the collector refuses, and says that spans are lost', async () => {
  receiver.status = 401;
  expect(await tercet.user().sendUntilEnd('Hello')).toMatchObject({ status: 'COMPLETED' });
  await until(() => worker.output.includes('Spans are being lost'));
  receiver.status = 200;
});

/** Starts the worker anew with these variables, has it answer one message, and stops it. */
async function runOnNewWorker(env: Record<string, string | undefined>) {
  const dir = tempDir({
    'list.cjs': `process.on('exit', () => require('fs').writeFileSync(__dirname + '/loaded', Object.keys(require.cache).join()))`,
  });
  await worker.restart({ env: { ...env, NODE_OPTIONS: `--require "${join(dir, 'list.cjs')}"` } });
  const run = await tercet.user().sendUntilEnd('Hello');
  expect(await worker.stop()).toBe(0);
  return { run, loadedSdk: /@opentelemetry.(sdk|core|exporter)/.test(readFileSync(join(dir, 'loaded'), 'utf8')) };
}

it('speaks protobuf by default, with the given headers, and sends its last spans when it stops', async () => {
  const { run, loadedSdk } = await runOnNewWorker({
    OTEL_EXPORTER_OTLP_PROTOCOL: undefined,
    OTEL_EXPORTER_OTLP_HEADERS: 'x-api-key=abc',
    OTEL_BSP_SCHEDULE_DELAY: '600000',
  });

  const { path, headers, body } = await until(() => receiver.requests.find((one) => one.body.includes(run.id)));
  expect([path, headers['content-type'], headers['x-api-key']]).toEqual([
    '/v1/traces',
    'application/x-protobuf',
    'abc',
  ]);
  expect(body.includes('invoke_agent tercet')).toBe(true);
  expect(loadedSdk).toBe(true);
});

it('does not load the SDK without an endpoint', async () => {
  expect(await runOnNewWorker({ OTEL_EXPORTER_OTLP_ENDPOINT: undefined })).toMatchObject({ loadedSdk: false });
});

it('refuses to start with gRPC, and says what to use', async () => {
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url, OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' };
  const { code, stderr } = await runCli(['serve'], { env });
  expect(code).not.toBe(0);
  expect(stderr).toContain('OTEL_EXPORTER_OTLP_PROTOCOL must be http/protobuf or http/json.');
});
