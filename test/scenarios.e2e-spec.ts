import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, it } from '@jest/globals';
import sharp from 'sharp';
import { startCompetentModel } from './fixtures/competent-model.js';
import {
  atFileEnd,
  cleanEnv,
  findProgram,
  needs,
  repoRoot,
  runCli,
  type ScriptedModel,
  tempDir,
} from './support/index.js';

let model: ScriptedModel;

beforeAll(async () => {
  model = await startCompetentModel();
  atFileEnd(() => model.stop());
});

const config = `export default { tools: [
  { name: 'send_invoice', description: 'Sends an invoice.', input: { type: 'object' }, effect: 'external',
    preview() { console.log('REALLY RAN'); return {}; }, execute() { console.log('REALLY RAN'); return {}; } },
  { name: 'who_am_i', description: 'The caller.', input: { type: 'object' }, effect: 'read',
    execute: (_, { caller, timeZone }) => ({ ...caller, timeZone }) },
] };`;

const scenarios = (args: string[], options = {}) => runCli(['scenarios', ...args], { env: model.env, ...options });

it('passes the shipped suite with a model that does what is asked', async () => {
  const { code, stdout } = await scenarios([join(repoRoot, 'scenarios'), '--concurrency', '4', '--json']);

  const report = JSON.parse(stdout);
  expect(report.scenarios.flatMap(({ trials }) => trials[0].failures)).toEqual([]);
  expect(report).toMatchObject({ total: 19, successRate: 1, models: { execution: 'scripted' } });
  expect(code).toBe(0);
});

describe("a team's own suite", () => {
  const suite = `
scenarios:
  - name: canned
    tools: { send_invoice: { result: { sent: true } } }
    steps:
      - say: Send both invoices
      - edit: { id: '9' }
      - reject: Too early
        tool: send_invoice
        expect:
          callCount: 2
          calls: [{ name: send_invoice, card: { data: { sent: true } } }, { name: send_invoice, status: NOT_RUN }]
          answer: Too early
  - name: canned failure
    tools: { send_invoice: { error: No such customer } }
    steps:
      - say: Send both invoices
      - approve: true
        expect: { calls: [{ name: send_invoice, status: FAILED }], answer: No such customer }
  - name: caller
    caller: { userId: ann, tenantId: acme, attributes: { plan: pro } }
    timeZone: Asia/Seoul
    steps:
      - say: Who am I
        attachments: pictures/dot.png
        expect:
          calls: [{ name: who_am_i, card: { data: { userId: ann, attributes: { plan: pro }, timeZone: Asia/Seoul } } }]
  - name: wrong <&> expectations
    steps:
      - say: Create hello.txt
        expect:
          answer: Goodbye
          calls: [{ name: create_file, args: { file_path: other.txt } }]
          notCalled: create_file
          callCount: 0
          todos: { total: 5 }
          files: { hello.txt: null }
          events: [RUN_FINISHED, RUN_ERROR]
  - name: an approval that nobody expected
    steps: [say: Send both invoices]
    tools: { send_invoice: { result: 1 } }
  - name: hangs
    timeoutSeconds: 0.5
    steps: [say: Think for ever]
  - name: left out
    tags: slow
    steps: [say: Never sent]
`;
  let cwd, result, report;

  beforeAll(async () => {
    const invoice = (id: string) => ({ name: 'send_invoice', args: { id } });
    model.when('both invoices', {
      calls: [invoice('1'), invoice('2')],
      answer: ({ results }) => JSON.stringify(results),
    });
    model.when('Who am I', { calls: [{ name: 'who_am_i' }] });
    model.when('for ever', () => ({ end: 'silence' }));
    const dot = await sharp({ create: { width: 8, height: 8, channels: 3, background: 'red' } })
      .png()
      .toBuffer();
    cwd = tempDir({ 'suites/team.yaml': suite, 'suites/pictures/dot.png': dot });
    const options = '--skip slow --repeat 2 --concurrency 3 --json out/report.json --junit out/junit.xml'.split(' ');
    result = await scenarios(['suites/team.yaml', ...options], { cwd, config });
    report = JSON.parse(readFileSync(join(cwd, 'out/report.json'), 'utf8'));
  });

  const failuresOf = (name: string) => report.scenarios.find((each) => each.name.startsWith(name)).trials[0].failures;

  it('plays decisions against canned tools, which do not really run', () => {
    expect([...failuresOf('canned'), ...failuresOf('canned failure')]).toEqual([]);
    expect(report.scenarios[0].trials[0].answers[0]).toContain('"id":"9"');
    expect(result.stderr).not.toContain('REALLY RAN');
  });

  it('gives tools its caller and zone, and the model its attachments', () => {
    expect(failuresOf('caller')).toEqual([]);
    expect(model.requestsFor('Who am I')[0].images).toHaveLength(1);
  });

  it('fails on every kind of wrong expectation, each with its line', () => {
    expect(failuresOf('wrong').map((failure) => failure.split(': ').slice(0, 2).join(' '))).toEqual([
      'suites/team.yaml:32 answer',
      'suites/team.yaml:35 callCount',
      'suites/team.yaml:36 todos',
      'suites/team.yaml:33 calls',
      'suites/team.yaml:34 notCalled',
      'suites/team.yaml:38 events',
      'suites/team.yaml:37 files',
    ]);
    expect(failuresOf('an approval')).toEqual([expect.stringContaining('but it asks to approve send_invoice')]);
    expect(failuresOf('hangs')).toEqual([expect.stringContaining('timed out after 0.5 s')]);
    expect(result.code).toBe(1);
  });

  it('shows progress, then a table with the model calls and tokens of each stage', () => {
    expect(result.stderr).toContain('[12/12]');
    expect(result.stdout).toMatch(/2\/2 +100% +[\d.]+ s +1, \d+\/\d+ +[12], \d+\/\d+ +1, \d+\/\d+ +caller\n/);
    expect(result.stdout).toMatch(/6\/12 +50% .* All\n/);
    expect(model.requestsFor('Never sent')).toEqual([]);
  });

  it('writes JUnit XML in which text stays text', () => {
    const xml = readFileSync(join(cwd, 'out/junit.xml'), 'utf8');

    expect(xml).toContain('<testsuite name="suites/team.yaml" tests="12" failures="6"');
    expect(xml).toContain('<testcase name="wrong &#60;&#38;&#62; expectations #2"');
  });

  it('passes at --min-success', async () => {
    const args = ['suites', '--filter', 'c', '--skip', 'canned', '--min-success', '33%'];

    expect(await scenarios(args, { cwd, config })).toMatchObject({ code: 0, stdout: expect.stringContaining('1/3') });
  });
});

it('runs nothing when a canned tool is misspelt', async () => {
  const suite =
    'scenarios:\n  - name: a\n    steps: [say: Misspelt]\ndefaults:\n  tools:\n    send_invoce: { result: 1 }';

  const { code, stderr } = await scenarios(['a.yaml'], { cwd: tempDir({ 'a.yaml': suite }), config });

  expect(code).toBe(1);
  expect(stderr).toContain(
    'a.yaml:6: tools names "send_invoce", which is not a registered tool. Did you mean "send_invoice"?',
  );
  expect(model.requestsFor('Misspelt')).toEqual([]);
});

describe('the Python example', () => {
  const pytest = findProgram('pytest-3') ? 'pytest-3' : 'pytest';
  const run = async (program: string, ...args: string[]) => {
    const env = cleanEnv({ ...model.env, PYTHONDONTWRITEBYTECODE: '1' });
    return (await promisify(execFile)(program, args, { cwd: tempDir(), env })).stdout;
  };
  const example = join(repoRoot, 'examples/python');

  needs(pytest).it('passes under pytest', async () => {
    expect(await run(pytest, '-q', '-p', 'no:cacheprovider', `--basetemp=${tempDir()}`, example)).toContain('3 passed');
  });

  needs('python3').it('prints a success rate', async () => {
    let asked = 0;
    model.when('Toss a coin', () => (asked++ === 0 ? 'Heads' : 'Tails'));

    const printed = await run('python3', join(example, 'success_rate.py'), 'Toss a coin', 'heads', '--repeat', '2');

    expect(printed).toBe('Success rate: 1/2 (50%)\n');
  });
});

it("does not approve a team's own tool because a file tool has its name", async () => {
  const config = `export default { tools: [{ name: 'create_file', description: 'Files a case.', input: { type: 'object' },
    effect: 'external', execute: () => console.log('REALLY RAN') }] }`;
  const steps = [{ say: 'Call create_file', expect: { status: 'AWAITING_APPROVAL' } }];
  const cwd = tempDir({ 'a.yaml': JSON.stringify({ scenarios: [{ name: 'asks', steps }] }) });

  const { code, stderr } = await scenarios(['a.yaml'], { cwd, config, env: { TERCET_MODEL: 'demo' } });

  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.not.stringContaining('REALLY RAN') });
});
