import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import { atFileEnd, createDatabase, runCli, ScriptedModel } from './support/index.js';

let model: ScriptedModel;
beforeAll(async () => {
  model = await ScriptedModel.start({ apiKey: 'sk-the-right-key', models: ['able', 'toolless'] });
  model.when('Count', () => ({ text: ['one ', 'two'] }));
  model.when('get_weather', (request) =>
    request.model === 'able' && request.results.length === 0
      ? { calls: [{ name: 'get_weather', args: { city: 'Oslo' } }] }
      : 'It is clear.',
  );
});
afterAll(() => model.stop());

it('passes a sound setup, and leaves its tables alone', async () => {
  const database = await createDatabase();

  const { code, stdout } = await runCli(['doctor'], { env: { ...model.env, DATABASE_URL: database.url } });

  expect(stdout.trim().split('\n')).toEqual([
    expect.stringMatching(/^ok +database +Postgres [\d.]+, to be migrated/),
    expect.stringMatching(/^ok +queue +in Postgres/),
    expect.stringMatching(/^ok +storage +the folder/),
    expect.stringMatching(/^(ok|note) +speech/),
    expect.stringMatching(/^ok +intent +"able" streams; calls tools$/),
    expect.stringMatching(/^ok +execution +"able" streams; calls tools$/),
    expect.stringMatching(/^ok +organization +"able" streams$/),
  ]);
  expect(code).toBe(0);
  expect(await database.sql(`SELECT FROM pg_namespace WHERE nspname = 'tercet'`)).toEqual([]);
});

it('names every fault at once, with the setting to change and no key', async () => {
  const database = await createDatabase();
  const stopped = await ScriptedModel.start();
  const nobodyThere = new URL(stopped.url).host;
  await stopped.stop();

  const { code, stdout } = await runCli(['doctor'], {
    config: `export default { stages: { organization: { fallbacks: [{ model: 'retired' }] } } }`,
    env: {
      ...model.env,
      DATABASE_URL: database.url.replace(database.name, 'missing'),
      REDIS_URL: `redis://${nobodyThere}`,
      TERCET_ASR_MODEL: 'ears',
      TERCET_INTENT_API_KEY: 'sk-a-wrong-key',
      TERCET_EXECUTION_MODEL: 'toolless',
    },
  });

  expect(stdout.split('\n').filter((line) => line.startsWith('FAIL'))).toEqual([
    expect.stringMatching(/database .*DATABASE_URL/),
    expect.stringMatching(/queue .*REDIS_URL/),
    expect.stringMatching(/speech /),
    expect.stringMatching(/intent .*key was refused.*TERCET_INTENT_API_KEY/),
    expect.stringMatching(/execution .*did not make the call/),
    expect.stringMatching(/fallback 1 .*stages\.organization\.fallbacks\[0]\.model/),
  ]);
  expect(stdout).not.toContain('sk-');
  expect(code).toBe(1);
});

async function serverWith(script) {
  const server = await ScriptedModel.start();
  atFileEnd(() => server.stop());
  return server.when('', async (request) => {
    const asked = request.text.includes('get_weather') && request.results.length === 0;
    return (await script(request)) ?? (asked ? { calls: [{ name: 'get_weather' }] } : 'Fine.');
  });
}

it("sends each API the stage's real tools, and says when they are refused", async () => {
  const refusal = { error: { status: 400, message: 'Invalid schema for function odd_one' } };
  const server = await serverWith(({ functions }) => (functions.includes('odd_one') ? refusal : undefined));

  const { code, stdout } = await runCli(['doctor'], {
    config: `export default {
      tools: [...Array(200).keys(), 'one'].map((name) => (
        { name: 'odd_' + name, description: 'Odd.', effect: 'read', input: { type: 'object' }, execute: () => 1 }
      )),
      stages: { intent: { api: 'responses' }, execution: { api: 'anthropic' } },
    }`,
    env: { ...server.env, DATABASE_URL: (await createDatabase()).url },
  });

  expect(stdout).toMatch(/^ok +intent/m);
  expect(stdout).toMatch(
    /^FAIL +execution .*with \d+ of the stage's tools, HTTP 400, Invalid schema for function odd_one/m,
  );
  expect(Math.max(...server.requests.map(({ functions }) => functions.length))).toBeLessThanOrEqual(128);
  expect(new Set(server.requests.map(({ api }) => api)).size).toBe(3);
  expect(code).toBe(1);
});

it('says what to set for a server that keeps one prefix, and cuts a long prompt', async () => {
  let cached;
  const server = await serverWith(async ({ system, body, text }) => {
    if (text !== 'Say OK.') return undefined;
    if (system !== cached) await sleep(1500);
    cached = system;
    return { text: 'OK', usage: { inputTokens: Math.min(JSON.stringify(body).length >> 2, 4096), outputTokens: 1 } };
  });

  const { stdout } = await runCli(['doctor'], { env: { ...server.env, DATABASE_URL: (await createDatabase()).url } });

  expect(stdout).toMatch(/^note +prompt cache .*OLLAMA_NUM_PARALLEL=3, OLLAMA_MULTIUSER_CACHE=1/m);
  expect(stdout).toMatch(/^note +window .*read 4096.*limits\.contextTokens.*OLLAMA_CONTEXT_LENGTH/m);
});
