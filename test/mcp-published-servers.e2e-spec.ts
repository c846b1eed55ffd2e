import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, it } from '@jest/globals';
import { signIn, useBrowser } from './support/browser.js';
import { needs, repoRoot, tempDir, until, useTercet } from './support/index.js';
import { perform } from './support/tool-calls.js';

const folder = tempDir();
const program = (name: string, ...args: string[]) => ({
  command: process.execPath,
  args: [join(repoRoot, `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`), ...args],
});
const mcpServers = {
  filesystem: program('filesystem', folder),
  memory: { ...program('memory'), env: { MEMORY_FILE_PATH: join(folder, 'memory.jsonl') } },
  everything: program('everything'),
};

const tercet = useTercet({ config: `export default ${JSON.stringify({ calendar: false, mcpServers })}` });

async function call(name: string, args: object, user = tercet.user()) {
  await until(() => tercet.server.output.includes(`\\"${name.split('__')[0]}\\" is connected`));
  return perform(tercet, user, name, args);
}

it.each([
  ['filesystem', 'list_allowed_directories', {}, folder],
  ['memory', 'create_entities', { entities: [{ name: 'Tea', entityType: 'drink', observations: [] }] }, 'Tea'],
  ['everything', 'get-sum', { a: 2, b: 40 }, '42'],
])('offers every tool of the published %s server', async (server, tool, args, result) => {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ ...mcpServers[server], stderr: 'ignore' }));
  const { tools } = await client.listTools();
  await client.close();

  const { card, run } = await call(`${server}__${tool}`, args);

  const { functions } = tercet.model.requestsFor(run.input.text).find(({ stage }) => stage === 'execution');
  expect(functions).toEqual(expect.arrayContaining(tools.map(({ name }) => `${server}__${name}`)));
  expect(JSON.stringify(card.data.result)).toContain(result);
});

needs('chromium').describe('the console', () => {
  const open = useBrowser();

  it('shows the image in a result', async () => {
    const alice = tercet.user();
    const { run } = await call('everything__get-tiny-image', {}, alice);

    const page = await open(`${tercet.server.url}/#/chat/${run.sessionId}`);
    await signIn(page, alice.token);

    const image = page.getByRole('group', { name: 'everything__get-tiny-image' }).getByRole('img');
    await until(() => image.evaluate((element) => element.complete));
    expect(await image.evaluate((element) => element.naturalWidth)).toBeGreaterThan(0);
  });
});
