import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { TestTercet } from '../dist/testing/index.js';
import { runCli, ScriptedModel, tempDir } from './support/index.js';

const config = `export default { tools: [
  { name: 'export', description: 'Export.', input: {}, effect: 'read', background: true, execute: () => ({ rows: 7 }) },
  { name: 'render', description: 'Render.', input: {}, effect: 'read', callback: true, execute: () => {} },
] }`;

let model: ScriptedModel;
beforeAll(async () => {
  model = await ScriptedModel.start();
  for (const name of ['export', 'render'])
    model.when(`Please ${name}`, { calls: [{ name, args: {} }], answer: 'Begun.' });
  model.when('is done', () => 'Finished.');
});
afterAll(() => model.stop());

it('--eval waits for a background tool and its follow-up', async () => {
  const stdin = JSON.stringify({ prompt: 'Please export', working_dir: tempDir() });
  const { stdout } = await runCli(['--eval'], { config, env: model.env, stdin });

  const lines = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const dataOf = (wanted) => lines.filter(({ event }) => event === wanted).map(({ data }) => data);
  expect(dataOf('tool_result')).toMatchObject([{ deferred: true }, { success: true }]);
  expect([dataOf('response'), dataOf('tool_call').length]).toEqual([[{ content: 'Finished.' }], 1]);
});

it('a scenario gives a callback tool its canned result', async () => {
  const file = join(tempDir(), 'tasks.yaml');
  const steps = [
    {
      say: 'Please render',
      expect: { calls: [{ name: 'render', status: 'SUCCEEDED', card: { data: { seconds: 3 } } }] },
    },
  ];
  writeFileSync(
    file,
    JSON.stringify({ scenarios: [{ name: 'render', tools: { render: { result: { seconds: 3 } } }, steps }] }),
  );

  expect(await runCli(['scenarios', file], { config, env: model.env })).toMatchObject({ code: 0 });
});

it('checkTool interrupts a background tool in its task', async () => {
  const execute = (_, { db }) => db.query('INSERT INTO effect DEFAULT VALUES').then(() => undefined);
  const tercet = await TestTercet.start({
    tools: [{ name: 'fill', description: 'Fill.', input: {}, effect: 'database', background: true, execute }],
  });
  try {
    await tercet.db.query('CREATE TABLE effect ()');
    const countEffects = async () => (await tercet.db.query('SELECT FROM effect')).length;

    const { problems, trials } = await tercet.checkTool({ tool: 'fill', args: {}, countEffects });

    expect([problems, trials.map(({ interruptedAt }) => interruptedAt)]).toEqual([
      [],
      expect.arrayContaining(['after-tool 1']),
    ]);
  } finally {
    await tercet.close();
  }
}, 120_000);
