import { createServer } from 'node:http';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { expect, it } from '@jest/globals';
import { until, useTercet } from './support/index.js';
import { listenOnLoopback } from './support/proxy.js';
import { propose } from './support/tool-calls.js';

const crm = { up: true, calls: 0 };

async function serve(request, response) {
  if (!crm.up) return request.socket.destroy();
  const server = new McpServer({ name: 'crm', version: '1' });
  server.registerTool('erase', {}, () => ({ content: [{ type: 'text', text: `Erased, call ${++crm.calls}.` }] }));
  const transport = new StreamableHTTPServerTransport({});
  await server.connect(transport);
  await transport.handleRequest(request, response);
}

const tercet = useTercet(async () => {
  const host = await listenOnLoopback(createServer((request, response) => void serve(request, response)));
  return { config: `export default { mcpServers: { crm: { url: 'http://${host}/mcp' } } }` };
});

it('keeps an approved call waiting while a new worker has yet to reach its MCP server, and then runs it', async () => {
  const alice = tercet.user();
  await until(() => tercet.server.output.includes('is connected'));
  const run = await propose(tercet, alice, 'crm__erase', {});
  const epoch = async () => (await tercet.sql('SELECT epoch FROM tercet.run WHERE id = $1', [run.id]))[0].epoch;
  crm.up = false;
  await tercet.server.restart();

  await alice.approve(run);
  const approvedAt = await epoch();
  await until(async () => (await epoch()) >= approvedAt + 4, { what: () => 'the run to be given back twice' });
  expect((await alice.run(run)).toolCalls).toMatchObject([{ status: 'PENDING' }]);
  crm.up = true;

  expect((await alice.waitForEnd(run)).toolCalls).toMatchObject([{ status: 'SUCCEEDED' }]);
  expect(crm.calls).toBe(1);
});
