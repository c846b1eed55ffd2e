import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { createDatabase, runCli, ScriptedModel } from './support/index.js';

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
