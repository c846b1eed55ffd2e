import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import sharp from 'sharp';
import { button, useConsole } from './support/console.js';
import { needs, runCli, tempDir, useTercet } from './support/index.js';

const config = `let looks = 0;
const tool = (name, effect, execute) => ({ name, description: 'Does it.', input: { type: 'object' }, effect,
  execute() { if (process.env.MUST_NOT_RUN) console.error('REALLY RAN'); return execute(); } });
export default {
  identify: ({ sub, tenant, scope }) => ({ userId: sub, tenantId: tenant, admin: Boolean(scope), attributes: { plan: 'gold' } }),
  agents: { support: ({ caller }) => ({ instructions: 'The plan is ' + caller.attributes.plan }) },
  files: { root: '.' },
  tools: [
    { ...tool('tip', 'external', () => 'Tipped.'), approval: () => ({ standing: true }) },
    tool('look', 'read', () => ({ look: ++looks })),
    tool('long', 'read', () => 'word '.repeat(10_000)),
    tool('refund', 'external', () => ({ type: 'refund.v1', version: 'v1', data: { ok: true }, text: 'Refunded.', actions: [] })),
  ],
};`;

const tercet = useTercet({ config });

const scenarioOf = async (admin, { id }) =>
  (await admin.gql('query ($id: ID!) { adminScenario(runId: $id) }', { id })).adminScenario;
const withoutIds = (request) =>
  JSON.stringify(request.body.messages).replace(/"(?:tool_call_)?id":"[^"]*"|[\da-f-]{36}/g, '');

async function play(scenario: string) {
  const cwd = tempDir();
  writeFileSync(join(cwd, 'run.yaml'), scenario);
  const { stdout, stderr } = await runCli(['scenarios', 'run.yaml', '--json'], {
    cwd,
    config,
    env: { ...tercet.model.env, MUST_NOT_RUN: '1' },
  });
  expect(stderr).not.toContain('REALLY RAN');
  return JSON.parse(stdout).scenarios[0].trials[0];
}

it('passes for a run that wrote a file, and had a call covered by a standing approval', async () => {
  const alice = tercet.user();
  const write = { name: 'create_file', args: { file_path: 'tips.txt', content: 'One' } };
  tercet.model.when('Tip once', { calls: [{ name: 'tip' }] });
  tercet.model.when('Tip and write', { calls: [[{ name: 'tip' }], [write]] });
  const first = await alice.sendUntilPaused('Tip once');
  await alice.decide(first, [{ approvalId: first.approvals[0].id, approve: true, standing: { maxCalls: 5 } }]);
  const run = await alice.waitForEnd(await alice.approve(await alice.sendUntilPaused('Tip and write')));

  expect(await play(await scenarioOf(tercet.user({ admin: true }), run))).toMatchObject({ failures: [] });
});

it('gives the model just what it saw, with no tool run, even after the answer was regenerated', async () => {
  tercet.model.when('First', { plan: [], calls: [{ name: 'look' }], answer: 'Looked.' });
  tercet.model.when('Refund', {
    calls: [
      [{ name: 'look', args: { at: 'a' } }],
      [{ name: 'look', args: { at: 'b' } }],
      [{ name: 'long' }],
      [{ name: 'refund', args: { cents: 5 } }],
    ],
    answer: 'A bad answer.',
  });
  const [alice, admin] = [
    tercet.user({ claims: { tenant: 'acme' } }),
    tercet.user({ admin: true, claims: { tenant: 'acme' } }),
  ];
  const { body: file } = await alice
    .post('/v1/agent/attachments')
    .attach('file', Buffer.from('Order 7 is late.'), 'order.txt');
  const first = await alice.sendUntilEnd('First', {
    agent: 'support',
    timeZone: 'Asia/Seoul',
    locale: 'ko',
    attachmentIds: [file.id],
  });
  const { sessionId } = first;
  await alice.sendUntilEnd('Kept', { replaceRunId: (await alice.sendUntilEnd('Taken back', { sessionId })).id });
  const paused = await alice.sendUntilPaused('Refund\r\n# me', { sessionId, context: { screen: 'orders' } });
  const run = await alice.waitForEnd(await alice.approve(paused, { cents: 9 }));
  const seen = tercet.model.requestsFor('Refund').map(withoutIds);
  await alice.post(`/v1/agent/runs/${run.id}/rating`).send({ rating: 'DOWN', comment: 'Wrong\rsteps: []' });
  await alice.sendUntilEnd('All over', { replaceRunId: first.id });

  const { stdout, stderr, code } = await runCli(['scenarios', '--from-run', run.id], {
    cwd: tercet.server.options.cwd,
    config,
    env: { DATABASE_URL: tercet.database.url },
  });

  expect([code, stderr]).toEqual([0, expect.stringContaining("holds a user's data")]);
  expect(stdout).toMatch(/^# THIS FILE HOLDS A USER'S DATA[^]*A bad answer[^]*Rated DOWN/);
  expect(stdout).toBe(await scenarioOf(admin, run));
  expect(await play(stdout)).toMatchObject({ failures: [], answers: ['A bad answer.'] });
  expect(tercet.model.requestsFor('Refund').slice(seen.length).map(withoutIds)).toEqual(seen);

  expect((await admin.gql('{ auditLog(first: 1) { nodes { action actor } } }')).auditLog.nodes).toEqual([
    { action: 'run.exported', actor: admin.id },
  ]);
  await expect(scenarioOf(alice, run)).rejects.toMatchObject({ code: 'FORBIDDEN' });
  await expect(scenarioOf(tercet.user({ admin: true, claims: { tenant: 'other' } }), run)).rejects.toMatchObject({
    code: 'NOT_FOUND',
  });
});

needs('chromium').describe('the button on a run’s page', () => {
  const enter = useConsole(tercet);

  it('saves a scenario with its image, in which a tool that the run never called does not run either', async () => {
    const alice = tercet.user();
    const png = await sharp({ create: { width: 40, height: 30, channels: 3, background: 'teal' } })
      .png()
      .toBuffer();
    const { body: image } = await alice.post('/v1/agent/attachments').attach('file', png, 'teal.png');
    const run = await alice.sendUntilEnd('What colour', { attachmentIds: [image.id] });
    const page = await enter(tercet.user({ admin: true }), `#/runs/${run.id}`);

    const [dialog, download] = await Promise.all([
      page.waitForEvent('dialog'),
      page.waitForEvent('download'),
      button(page, 'Save as a scenario').click(),
    ]);
    tercet.model.when('What colour', { calls: [{ name: 'look' }] });
    await play(readFileSync(await download.path(), 'utf8'));

    expect(dialog.message()).toContain("this user's data");
    expect(tercet.model.requestsFor('What colour').at(-1)).toMatchObject({
      images: [expect.any(String)],
      results: [{ result: { code: 'FAILED' } }],
    });
  });
});
