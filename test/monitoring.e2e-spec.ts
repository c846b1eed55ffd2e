import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@jest/globals';
import { freePort } from './support/free-port.js';
import { atFileEnd, createEvent, needs, type Server, tempDir, until, useTercet } from './support/index.js';
import { blocksOf } from './support/manual/pages.js';

const tercet = useTercet();

/** Resolves once something answers at `url`. */
async function serve(program: string, args: string[], cwd: string, url: string): Promise<void> {
  const child = spawn(program, args, { cwd, stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const closed = once(child, 'close');
  atFileEnd(() => child.kill('SIGKILL') && closed);
  await until(
    () =>
      fetch(url).then(
        ({ status }) => status !== 503,
        () => false,
      ),
    { what: () => `${program}:\n${log}` },
  );
}

async function approvedRun(server: Server) {
  tercet.model.when('Lunch', { calls: [createEvent()] });
  const alice = server.user();
  return alice.waitForEnd(await alice.approve(await alice.sendUntilPaused('Lunch')));
}

needs('prometheus').it(
  "is scraped by Prometheus with the manual's job, and its alerts stay quiet until there is cause",
  async () => {
    const fileOf = (name: string) => blocksOf('docs/monitoring.md').find(({ file }) => file === name).text;
    const cwd = tempDir({
      'prometheus.yml': `global: { scrape_interval: 200ms, evaluation_interval: 200ms }\n${fileOf('prometheus.yml').replace(':4000', `:${tercet.server.port}`)}`,
      'tercet-alerts.yml': fileOf('tercet-alerts.yml'),
      'tercet.token': `${tercet.user({ admin: true }).token}\n`,
    });
    const address = `127.0.0.1:${await freePort()}`;
    await serve('prometheus', [`--web.listen-address=${address}`], cwd, `http://${address}/-/ready`);
    const api = async (path: string) => (await (await fetch(`http://${address}/api/v1/${path}`)).json()).data;
    const valueOf = async (query: string) =>
      Number((await api(`query?query=${encodeURIComponent(query)}`)).result[0]?.value[1]);
    const rules = async () => (await api('rules')).groups[0].rules;
    const raised = async () => (await rules()).flatMap(({ name, state }) => (state === 'inactive' ? [] : name));
    await until(async () => (await valueOf('up')) === 1);

    await approvedRun(tercet.server);

    await until(async () => (await valueOf('tercet_runs_total{outcome="completed"}')) === 1);
    expect(await valueOf('tercet_tool_calls_total{tool="create_calendar_event",status="succeeded"}')).toBe(1);
    expect(await valueOf('histogram_quantile(0.5, tercet_first_token_seconds_bucket)')).toBeGreaterThan(0);
    await until(async () => (await rules()).every(({ health }) => health === 'ok'));
    expect(await raised()).toEqual([]);

    tercet.model.when('Fail', () => ({ error: { status: 401 } }));
    await tercet.user().sendUntilEnd('Fail');
    expect(await until(async () => (await raised())[0])).toBe('TercetRunsFail');
  },
);

needs('otelcol').it("sends a run's trace to OpenTelemetry's collector, as protobuf and as JSON", async () => {
  const endpoint = `127.0.0.1:${await freePort()}`;
  const config = {
    receivers: { otlp: { protocols: { http: { endpoint } } } },
    exporters: { file: { path: 'spans.jsonl', flush_interval: '100ms' } },
    service: {
      telemetry: { metrics: { level: 'none' } },
      pipelines: { traces: { receivers: ['otlp'], exporters: ['file'] } },
    },
  };
  const cwd = tempDir({ 'config.yaml': JSON.stringify(config) });
  await serve('otelcol', ['--config=config.yaml'], cwd, `http://${endpoint}`);
  const path = join(cwd, 'spans.jsonl');
  const spansOf = ({ id }) =>
    (existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : [])
      .flatMap((line) => JSON.parse(line).resourceSpans.flatMap(({ scopeSpans }) => scopeSpans[0].spans))
      .filter(({ traceId }) => traceId === id.replaceAll('-', ''));

  for (const protocol of ['http/protobuf', 'http/json']) {
    const env = {
      OTEL_EXPORTER_OTLP_ENDPOINT: `http://${endpoint}`,
      OTEL_EXPORTER_OTLP_PROTOCOL: protocol,
      OTEL_BSP_SCHEDULE_DELAY: '20',
    };
    await tercet.server.restart({ env });
    const run = await approvedRun(tercet.server);

    const root = await until(() => spansOf(run).find(({ parentSpanId }) => !parentSpanId));

    const spans = spansOf(run);
    const ids = spans.map(({ spanId }) => spanId);
    expect(root.name).toBe('invoke_agent tercet');
    expect(spans.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['queue', 'approval', 'chat scripted', 'execute_tool create_calendar_event']),
    );
    expect(spans.filter(({ parentSpanId }) => parentSpanId && !ids.includes(parentSpanId))).toEqual([]);
  }
});
