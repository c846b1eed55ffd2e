import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { atFileEnd, repoRoot, runCli, ScriptedModel, tempDir } from './support/index.js';

const config = 'test/fixtures/agents.config.mjs';
let model: ScriptedModel;

beforeAll(async () => {
  model = await ScriptedModel.start();
  atFileEnd(() => model.stop());
  model.when('Get my money back', {
    calls: [{ name: 'ask_finance', args: { task: 'Refund 7' } }],
    answer: 'Refunded.',
  });
  model.when('Refund 7', { calls: [[{ name: 'search_orders' }], [{ name: 'refund', args: { id: '7' } }]] });
});

describe('tercet --eval', () => {
  async function evaluate(input: object) {
    const { stdout } = await runCli(['--eval'], { config, env: model.env, stdin: JSON.stringify(input) });
    return stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
  }

  it("runs an agent as a caller, and reports its child's calls", async () => {
    const lines = await evaluate({
      prompt: 'Get my money back',
      agent: 'support',
      caller: { roles: ['finance'] },
      approve: true,
    });

    const calls = lines
      .filter(({ event }) => event.startsWith('tool_'))
      .map(({ event, data }) => `${event} ${data.tool}`);
    expect(calls).toEqual([
      'tool_call ask_finance',
      'tool_call search_orders',
      'tool_result search_orders',
      'tool_call refund',
      'tool_result refund',
      'tool_result ask_finance',
    ]);
    expect(lines.at(-2)).toMatchObject({ event: 'response', data: { content: 'Refunded.' } });
  });

  it('calls an agent that the caller lacks an input error', async () => {
    expect(JSON.stringify(await evaluate({ prompt: 'Hello', agent: 'finance' }))).toMatch(
      /INPUT_ERROR.*no agent|no agent.*INPUT_ERROR/,
    );
  });
});

it("plays a scenario with an agent and a caller, and sees and cans its child's calls", async () => {
  const suite = `
defaults: { agent: support, caller: { roles: [finance] }, tools: { refund: { result: { canned: true } } } }
scenarios:
  - name: right
    steps:
      - { say: Get my money back, expect: { calls: [ask_finance, { name: refund, args: { id: '7' } }] } }
      - { approve: true, tool: refund, expect: { calls: [{ name: refund, card: { data: { canned: true } } }] } }
  - name: wrong
    steps:
      - say: Get my money back
      - { approve: true, expect: { notCalled: search_orders } }
`;
  const { stdout } = await runCli(['scenarios', 'suite.yaml', '--json'], {
    config,
    env: model.env,
    cwd: tempDir({ 'suite.yaml': suite }),
  });

  expect(JSON.parse(stdout).scenarios.map(({ trials }) => trials[0].failures)).toEqual([
    [],
    [expect.stringContaining('expected no call to search_orders')],
  ]);
});

describe('tercet doctor', () => {
  const doctor = (...args: string[]) => runCli(['doctor', ...args], { config, env: model.env });

  it("tries an agent's models with a caller's key", async () => {
    const { stdout } = await doctor('--agent', 'tenant', '--caller', '{"tenantId": "acme"}');

    expect(stdout).toMatch(/^ok +agent +"tenant"[^]*^ok +organization +"model-of-acme"/m);
    expect(model.requestsFor(({ model: name }) => name === 'model-of-acme')[0]!.headers.authorization).toBe(
      'Bearer sk-acme-0123456789',
    );
  });

  it.each([
    ['finance', '{}', /^FAIL +agent +There is no agent "finance" for the caller/m],
    ['troubled', '{"attributes": {"trouble": "throws"}}', /^FAIL +agent +.*threw: The vault refused \[hidden\]/m],
  ])('says why %s cannot be had', async (agent, caller, words) => {
    expect(await doctor('--agent', agent, '--caller', caller)).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(words),
    });
  });
});

it('lets a test of tercet/testing choose an agent and a caller, and follow a delegation', async () => {
  const script = `
    import { TestTercet } from 'tercet/testing';
    const tercet = await TestTercet.start({
      tools: [{ name: 'refund', description: 'Refund.', input: { type: 'object' }, effect: 'external', execute: (_, { caller }) => caller.roles }],
      agents: {
        support: { delegates: ['finance'] },
        finance: ({ caller }) => caller.roles.includes('finance') && { stages: { execution: { baseUrl: 'https://tenant.invalid/v1', apiKey: 'own' } } },
      },
    });
    tercet.model.when('Help', { calls: [{ name: 'ask_finance', args: { task: 'Pay' } }] }).when('Pay', { calls: [{ name: 'refund' }] });
    const user = tercet.user({ roles: ['finance'] });
    const run = await user.approve(await user.send('Help', { agent: 'support' }));
    console.log(JSON.stringify({ run, key: tercet.model.requestsFor('Pay')[1].headers.authorization }));
    await tercet.close();`;

  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], {
    cwd: repoRoot,
  });

  expect(JSON.parse(stdout)).toMatchObject({
    key: 'Bearer own',
    run: {
      agent: 'support',
      status: 'COMPLETED',
      toolCalls: [{ childRun: { agent: 'finance', toolCalls: [{ card: { data: ['finance'] } }] } }],
    },
  });
});
