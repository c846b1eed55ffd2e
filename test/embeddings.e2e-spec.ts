import { once } from 'node:events';
import { createServer } from 'node:http';
import { delimiter } from 'node:path';
import { json } from 'node:stream/consumers';
import { beforeAll, expect, it } from '@jest/globals';
import pg from 'pg';
import { atFileEnd, createDatabase, runCli, startServer, until } from './support/index.js';
import { keysFound, knowledgeConfig, putUntilReady, tenantOn } from './support/knowledge.js';
import { unlessMissing } from './support/needs.js';

const { TEST_PGVECTOR_BIN, PATH } = process.env;

/** Each model knows these meanings, in dimensions of its own. */
const MODELS = {
  small: [/dog|puppy/, /car|vehicle/, /tea|drink/],
  large: [/tea|drink/, /rain/, /dog|puppy/, /car|vehicle/],
};
const provider = { url: '', isDown: false, inputs: [] };

beforeAll(async () => {
  const answer = async (request, response) => {
    const { model, input } = await json(request);
    const reply = (status, body) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    const refuse = (status, message) => reply(status, { error: { message } });
    if (provider.isDown) return refuse(503, `Overloaded, ${request.headers.authorization}`);
    if (request.url !== '/v1/embeddings' || !MODELS[model]) return refuse(404, 'No such model.');
    if (request.headers.authorization !== 'Bearer embedding-key') return refuse(401, 'Wrong key.');
    if (input.length > 32 || input.some((text) => text === '' || text.length > 600))
      return refuse(413, 'The input is too large.');
    if (input.some((text) => text.includes('forbidden'))) return refuse(400, 'Filtered.');
    provider.inputs.push(...input);
    const data = input.map((text, index) => ({
      index,
      embedding: MODELS[model].map((meaning) => (meaning.test(text) ? 1 : -0.1)),
    }));
    return reply(200, { data: data.reverse(), usage: { prompt_tokens: 7 } });
  };
  const server = createServer((request, response) => void answer(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  provider.url = `http://127.0.0.1:${server.address().port}/v1`;
  atFileEnd(() => server.close().closeAllConnections());
});

const configOf = (model) =>
  knowledgeConfig(
    `limits: { modelCooldownMs: 500 }, embeddings: { model: '${model}', baseUrl: '${provider.url}', apiKey: 'embedding-key' }`,
  );

unlessMissing(TEST_PGVECTOR_BIN ? '' : 'a Postgres with pgvector at TEST_PGVECTOR_BIN').it(
  'fuses meaning with keywords within the scope, outlasts an outage, and indexes again for a new model',
  async () => {
    const server = await startServer({
      databaseUrl: null,
      config: configOf('small'),
      env: { PATH: TEST_PGVECTOR_BIN + delimiter + PATH },
    });
    const [{ alice, admin }, others] = [tenantOn(server), tenantOn(server)];
    const best = async (query) => (await keysFound(alice, query))[0];
    await putUntilReady(others.alice, { key: 'theirs', text: 'A puppy.' });
    await putUntilReady(alice, { key: 'a', text: `Wash the car. ${'And so on. '.repeat(100)}` });
    await putUntilReady(alice, { key: 'b', text: 'Walk the dog.' });
    await putUntilReady(alice, { key: 'c', text: 'Feed the dog, order 8841.' });

    expect([await best('vehicle'), await keysFound(alice, 'puppy 8841')]).toEqual(['a', ['c', 'b', 'a']]);
    expect(await until(async () => (await admin.gql('{ usage(groupBy: [MODEL]) { model } }')).usage[0])).toEqual({
      model: 'small',
    });

    provider.isDown = true;
    await putUntilReady(alice, { key: 'e', text: 'Something forbidden.' });
    await putUntilReady(alice, { key: 'd', text: 'Make tea.' });
    expect(await keysFound(alice, 'tea')).toEqual(['d']);
    provider.isDown = false;
    await until(async () => (await best('drink')) === 'd');
    expect(await best('forbidden')).toBe('e');
    expect(server.output).toMatch(/^(?!.*embedding-key).*only keywords are used/s);

    await server.stop();
    provider.inputs = [];
    await server.start({ config: configOf('large') });
    await until(async () => (await best('drink')) === 'd' && (await best('puppy')) === 'b');
    expect(provider.inputs.filter((text) => text.includes('Make tea.'))).toHaveLength(1);
    await server.stop();
  },
);

it('says what to do where pgvector cannot be installed', async () => {
  const { url, name, sql } = await createDatabase();
  const { user } = new pg.Client(url);
  await sql(`CREATE ROLE ${name} LOGIN; GRANT CREATE ON DATABASE ${name} TO ${name}`);

  const { code, stderr } = await runCli(['serve'], {
    config: configOf('small'),
    env: { DATABASE_URL: url.replace(`//${user}`, `//${name}`), PORT: '0' },
  });

  expect([code, stderr]).toEqual([1, expect.stringMatching(/embeddings needs pgvector.*CREATE EXTENSION vector/)]);
});
