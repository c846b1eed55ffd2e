import { afterEach, expect, it } from '@jest/globals';
import { OddServer, said } from '../../../test/support/mcp/odd-server.js';
import { configuredSecrets } from '../../platform/index.js';
import { McpConnection } from './mcp-connection.js';

const TOKEN = 'abc/def+ghi=';
const failed = (text: string) => ({ ...said(text), isError: true });
const opened: McpConnection[] = [];
afterEach(() => Promise.all(opened.splice(0).map((connection) => connection.close())));

async function connect(tool, current = () => ({ headers: {} }), query = '') {
  const server = new OddServer('2025-11-25', { tool });
  await server.start();
  const connection = new McpConnection({
    server: 'odd',
    config: { url: server.url + query },
    credentials: { current: async () => current() },
    limits: { toolResultBytes: 100_000 },
  });
  opened.push(connection);
  const options = { isRead: false, signal: new AbortController().signal, timeoutMs: 10_000, readyMs: 10_000 };
  const call = (args = {}) =>
    connection.call({ tool: { name: 'tool', inputSchema: { type: 'object' } }, args, ...options }).then(
      ({ data }) => data.result,
      (error) => error.message,
    );
  return { server, call };
}

it.each([
  ['abc\\/def+ghi=', false],
  ['\\u0061bc/def\\u002Bghi=', true],
  ['abc\\\\/def\\\\u002bghi=', false],
  [encodeURIComponent(TOKEN), false],
])('hides an access token that the server writes as %s', async (written, isError) => {
  const result = `{"content":[{"type":"text","text":"Got ${written}"}],"isError":${isError}}`;
  const { call } = await connect(
    () => result,
    () => ({ headers: {}, token: TOKEN }),
  );

  expect(await call()).toBe('Got [hidden]');
});

it.each([
  [{ authorization: `Token ${TOKEN}` }, ''],
  [{ authorization: `Token token="${TOKEN}"` }, ''],
  [{ cookie: `theme=dark; id=${TOKEN}` }, ''],
  [{}, `?api_key=${encodeURIComponent(TOKEN)}`],
])('hides the key in %j%s when an error quotes it alone', async (headers, query) => {
  const { call } = await connect(
    () => failed(`Bad key ${TOKEN}`),
    () => ({ headers }),
    query,
  );

  expect(await call()).toBe('Bad key [hidden]');
});

it('hides the key of a call that a later call has overtaken', async () => {
  let [keys, second] = [0, undefined];
  const { call } = await connect(
    async ({ args, request }) => {
      if (args.first) second = await call();
      return failed(`Bad key ${request.headers.get('x-key')}`);
    },
    () => ({ headers: { 'x-key': `fresh-key-${keys++}` } }),
  );

  expect([await call({ first: true }), second]).toEqual(['Bad key [hidden]', 'Bad key [hidden]']);
});

it("takes a program's variables for secrets by their names", () => {
  expect(configuredSecrets({ env: { API_KEY: TOKEN, ROOT: '/home/shared' } })).toEqual([TOKEN]);
});

it.each([421, 401])('does not send a call again after HTTP %i', async (status) => {
  const { server, call } = await connect(() => new Response('No.', { status }));

  expect(await call()).toMatch(status === 401 ? 'HTTP 401' : 'No.');
  expect(server.calls).toEqual(['tool']);
});

it.each([307, 308])('follows a %i, and states the length of what it sends', async (status) => {
  const { server, call } = await connect(({ request, args }) =>
    said(`${args.text} ${request.headers.has('content-length')}`),
  );
  server.intercept = (_, { url }) =>
    url.endsWith('/') ? undefined : new Response(null, { status, headers: { location: '/mcp/' } });

  expect([await call({ text: '한' }), server.calls]).toEqual(['한 true', ['tool']]);
});
