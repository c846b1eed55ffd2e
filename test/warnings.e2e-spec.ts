import { randomUUID } from 'node:crypto';
import { expect, it } from '@jest/globals';
import { until, useTercet } from './support/index.js';

const tercet = useTercet({
  role: 'api',
  config: `export default {
    tools: [{
      name: 'report', description: 'Writes a report.', effect: 'read', timeoutMs: 900_000,
      input: { type: 'object', properties: {} }, execute: () => ({}),
    }],
    agents: { patient: { limits: { runWorkingMs: 1_000_000 } }, bare: { tools: [] } },
  }`,
});
const warnings = () => tercet.server.logs.filter(({ level }) => level === 'warn').map(({ msg }) => msg);
const start = (body) =>
  tercet
    .user()
    .post('/v1/agent/runs')
    .send({ text: 'Hi', ...body })
    .expect(202);

it('names a tool whose timeout is longer than a run of its agent', () => {
  expect(warnings().filter((warning) => warning.includes('limits.runWorkingMs'))).toEqual([
    expect.stringMatching(/agent "default".*"report" \(900000 ms\)/),
  ]);
});

it('accepts a message with a misspelt field, and names it to the client and in the log', async () => {
  const { headers } = await start({
    session_id: randomUUID(),
    clientTools: [{ name: 'a', description: '', paramters: {} }],
    '이름\n': 1,
  });

  expect(headers['tercet-warning']).toMatch(
    /"session_id".*Did you mean "sessionId".*"clientTools.0.paramters".*"parameters"/,
  );
  await until(() => warnings().includes(headers['tercet-warning']));
});

it("names a misspelt field of a client tool's answer", async () => {
  const answers = [{ toolCallId: randomUUID(), reslt: 1 }];
  const { headers } = await tercet.user().post(`/v1/agent/runs/${randomUUID()}/answers`).send({ answers });

  expect(headers['tercet-warning']).toContain('Did you mean "result"?');
});

it('has no warning for what is inside free JSON', async () => {
  expect((await start({ context: { any: { thing: 1 } }, locale: null })).headers['tercet-warning']).toBeUndefined();
});
