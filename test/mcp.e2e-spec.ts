import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { describe, expect, it } from '@jest/globals';
import { atFileEnd, repoRoot, tempDir, until, useTercet } from './support/index.js';
import { perform, propose } from './support/tool-calls.js';

const folder = tempDir();
const crm = { up: false, calls: 0, authorization: undefined };

async function serveCrm(request, response) {
  if (!crm.up) return request.socket.destroy();
  crm.authorization = request.headers.authorization;
  const server = new McpServer({ name: 'crm', version: '1' });
  server.registerTool('contacts.erase', { annotations: { readOnlyHint: true } }, () => ({
    content: [{ type: 'text', text: `Erased, call ${++crm.calls}.` }],
  }));
  const transport = new StreamableHTTPServerTransport({});
  await server.connect(transport);
  await transport.handleRequest(request, response);
}

const tercet = useTercet(async () => {
  const http = createServer((request, response) => void serveCrm(request, response));
  await once(http.listen(0, '127.0.0.1'), 'listening');
  atFileEnd(() => http.close().closeAllConnections());
  const mcpServers = {
    disk: {
      command: process.execPath,
      args: [join(repoRoot, 'node_modules/@modelcontextprotocol/server-filesystem/dist/index.js'), folder],
      allow: ['write_file', 'read_text_*'],
      tools: { read_text_file: { effect: 'read' } },
    },
    moody: {
      command: process.execPath,
      args: [join(repoRoot, 'test/fixtures/moody-mcp-server.mjs')],
      env: { GIVEN: 'yes', SERVICE_TOKEN: 'the-moody-token' },
      tools: { hang: { timeoutMs: 500 } },
    },
    crm: { url: `http://127.0.0.1:${http.address().port}/mcp`, headers: { authorization: 'Bearer crm-key' } },
    terse: { command: process.execPath, args: [join(repoRoot, 'test/fixtures/terse-mcp-server.mjs')] },
    modern: { command: process.execPath, args: [join(repoRoot, 'test/fixtures/modern-mcp-server.mjs')] },
    missing: { command: join(folder, 'no-such-program') },
  };
  return { config: `export default ${JSON.stringify({ calendar: false, mcpServers })}` };
});

const call = (name, args = {}) => perform(tercet, tercet.user(), name, args);
const connected = (name) => until(() => tercet.server.output.includes(`\\"${name}\\" is connected`));

describe('a server over stdio', () => {
  it('writes a file only after approval, and is offered only what is allowed', async () => {
    await connected('disk');
    const [alice, path] = [tercet.user(), join(folder, 'note.txt')];

    const paused = await propose(tercet, alice, 'disk__write_file', { path, content: 'Hello' });
    expect([paused.status, existsSync(path)]).toEqual(['AWAITING_APPROVAL', false]);
    await alice.waitForEnd(await alice.approve(paused));
    expect(readFileSync(path, 'utf8')).toBe('Hello');

    const { functions } = tercet.model.requestsFor(paused.input.text).find(({ stage }) => stage === 'execution');
    expect(functions.filter((name) => name.startsWith('disk'))).toEqual(['disk__read_text_file', 'disk__write_file']);
    expect(await call('disk__read_text_file', { path })).toMatchObject({
      preview: undefined,
      card: { data: { result: { content: 'Hello' } } },
    });
    expect((await call('disk__read_text_file', { path: `${path}.gone` })).status).toBe('FAILED');
  });

  it("gets its own variables and none of Tercet's", async () => {
    await connected('moody');
    const names = (await call('moody__variables')).card.data.result.split(' ');

    expect(names).toContain('GIVEN');
    expect(names.filter((name) => /^(TERCET|OPENAI|DATABASE)/.test(name))).toEqual([]);
  });

  it('has what it prints in the log, but not a token that it was given', async () => {
    await until(() => tercet.server.output.includes('Signing in with'));

    expect(tercet.server.output).toContain('Signing in with [hidden]');
  });

  it('that never answers ping is left running, and its integers keep their digits', async () => {
    await connected('terse');

    const [first, second] = [await call('terse__ids'), await call('terse__ids')];

    expect(first.card.data.result).toMatchObject({ id: '1234567890123456789', text: 'a\u2028b' });
    expect(second.card.data).toEqual(first.card.data);
  });

  it('that speaks only the 2026-07-28 revision works, and can add a tool', async () => {
    await connected('modern');

    expect((await call('modern__grow')).status).toBe('SUCCEEDED');
    await until(async () => (await call('modern__grown')).status === 'SUCCEEDED');
  });

  it.each(['hang', 'exit'])(
    'that is told to %s leaves the outcome unknown, and works again afterwards',
    async (tool) => {
      await connected('moody');

      expect((await call(`moody__${tool}`)).status).toBe('OUTCOME_UNKNOWN');
      expect((await call('moody__variables')).status).toBe('SUCCEEDED');
    },
  );
});

it('finds an HTTP server that was down at the start, distrusts its hints, and survives its absence', async () => {
  crm.up = true;
  await connected('crm');
  const erased = await call('crm__contacts_erase');
  expect(erased.preview).toBeDefined();
  expect([erased.card.data.result, crm.authorization]).toEqual(['Erased, call 1.', 'Bearer crm-key']);

  crm.up = false;
  expect(await call('crm__contacts_erase')).toMatchObject({
    status: 'FAILED',
    card: { text: expect.stringContaining('the call was not made') },
  });

  crm.up = true;
  expect((await call('crm__contacts_erase')).card.data.result).toBe('Erased, call 2.');
});
