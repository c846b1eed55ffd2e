import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from '@jest/globals';
import WebSocket from 'ws';
import { TercetClient } from '../src/client/index.js';
import { freePort } from './support/free-port.js';
import { repoRoot, until } from './support/index.js';
import { Project } from './support/project.js';

let project: Project;

beforeAll(async () => {
  project = Project.linked(
    { 'package.json': '{ "type": "module" }' },
    { PORT: '0', MAILER_PORT: String(await freePort()) },
  );
  for (const name of ['src', 'help'])
    cpSync(join(repoRoot, 'examples/expenses', name), join(project.folder, name), { recursive: true });
  await project.run('node_modules/.bin/swc --config-file node_modules/tercet/.swcrc src -d dist --strip-leading-paths');
});

it('passes its own tests', async () => {
  expect(await project.run('node --test-reporter=tap dist/expenses.test.js')).toContain('# pass 12\n');
}, 120_000);

it("takes a claim through a manager's approval and a restart on the demo model, as its README says", async () => {
  const start = () => project.start('node dist/demo/main.js', /Open http/);
  let demo = await start();
  const as = (person: string) => {
    const [url, token] = [/Open (\S+)/, new RegExp(`Acme's ${person}:\n(.*)`)].map(
      (pattern) => pattern.exec(demo.output)[1],
    );
    return new TercetClient({ url, token, webSocket: WebSocket });
  };
  async function say(person: string, text: string, agent?: string) {
    const { id } = await as(person).send({ text, agent });
    const answer = { text: '', sources: [] };
    for await (const event of as(person).follow(id)) {
      answer.text += event.delta ?? '';
      answer.sources.push(...(event.sources ?? []));
      for (const approval of event.approvals ?? [])
        await as(person).decideApproval({ approvalId: approval.id, approve: true });
    }
    return answer;
  }

  await say('employee', 'Call submit_claim with {"purpose": "Hotel", "cents": 45000}');
  const [, approvalId] = await until(() => /Mail to each manager of acme: .*approvals\/(\S+)/.exec(demo.output));
  await demo.stop();
  demo = await start();
  await as('manager').decideApproval({ approvalId, approve: true });
  await until(async () => (await as('employee').tasks()).nodes.length === 0);

  expect((await say('accountant', 'Call pay_claim with {"id": 1}', 'finance')).text).toContain('"status":"paid"');
  expect((await say('employee', 'Call search_knowledge with {"query": "hotel"}')).sources).toMatchObject([
    { document: { title: 'Travel' } },
  ]);
  expect(await as('accountant').schedules()).toHaveLength(1);
}, 120_000);
