import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { loadSettings } from './load-settings.js';
import { splitCommand } from './split-command.js';
import { misspeltVariables, VARIABLES } from './variables.js';

const SECRET = 's'.repeat(32);
const SHARED = { TERCET_MODEL: 'shared', OPENAI_BASE_URL: 'https://shared.test/v1/', OPENAI_API_KEY: 'shared-key' };

function faultsOf(env, config = {}, options = {}) {
  try {
    loadSettings(env, config, options);
    return [];
  } catch (error) {
    return error.faults;
  }
}

describe('with nothing set', () => {
  it('is local mode on loopback with the demo model, and only execution has tools', () => {
    expect(loadSettings({}, {})).toMatchObject({
      publicUrl: 'http://127.0.0.1:4000',
      auth: { mode: 'local' },
      poolSize: 20,
      stages: { intent: { model: 'demo', tools: [] }, execution: { tools: ['*'] }, organization: { tools: [] } },
    });
  });

  it('takes an empty variable as unset', () => {
    const empty = Object.fromEntries(Object.keys(VARIABLES).map((name) => [name, ' ']));

    expect(loadSettings(empty, {})).toEqual({ ...loadSettings({}, {}), resolveAgent: expect.any(Function) });
  });

  it('spends no key that the shell happens to have', () => {
    expect(loadSettings({ OPENAI_API_KEY: 'key' }, {})).toMatchObject({
      stages: { execution: { model: 'demo' } },
      asr: { apiKey: undefined },
    });
  });
});

describe('models', () => {
  it("prefers a stage's variable to its config, and both to what is shared", () => {
    const { stages } = loadSettings(
      { ...SHARED, TERCET_INTENT_MODEL: 'variable' },
      { stages: { intent: { model: 'config' }, execution: { model: 'config' } } },
    );

    expect(Object.values(stages).map(({ model }) => model)).toEqual(['variable', 'config', 'shared']);
  });

  it('never sends the shared key to another endpoint', () => {
    const { stages, asr } = loadSettings(
      {
        ...SHARED,
        TERCET_INTENT_BASE_URL: 'https://other.test',
        TERCET_ASR_MODEL: 'whisper',
        TERCET_ASR_BASE_URL: 'https://other.test',
      },
      {
        stages: {
          execution: { fallbacks: [{ model: 'here' }, { model: 'there', baseUrl: 'https://other.test' }] },
          organization: { baseUrl: 'https://other.test' },
        },
      },
    );

    const all = [stages.intent, stages.execution, ...stages.execution.fallbacks, stages.organization, asr];
    expect(all.map(({ baseUrl, apiKey }) => [baseUrl, apiKey])).toEqual([
      ['https://other.test', undefined],
      ['https://shared.test/v1', 'shared-key'],
      ['https://shared.test/v1', 'shared-key'],
      ['https://other.test', undefined],
      ['https://other.test', undefined],
      ['https://other.test', undefined],
    ]);
  });

  it('uses the demo model outside local mode only when it is named', () => {
    expect(faultsOf({ TERCET_JWT_SECRET: SECRET })).toEqual([expect.stringContaining('TERCET_MODEL is not set')]);
    expect(faultsOf({}, {}, { requireModel: true })).toEqual([expect.stringContaining('TERCET_MODEL is not set')]);
    expect(faultsOf({ TERCET_JWT_SECRET: SECRET, TERCET_MODEL: 'demo' })).toEqual([]);
  });

  it('does not mix the demo model in with a real one, and needs none for a stage that is off', () => {
    const env = { TERCET_EXECUTION_MODEL: 'large', OPENAI_API_KEY: 'key' };

    expect(faultsOf(env, { stages: { organization: { enabled: false } } })).toEqual([
      expect.stringContaining('Stage "intent" has no model'),
    ]);
  });
});

describe('faults', () => {
  it.each([
    [{ HOST: '0.0.0.0' }, 'HOST is 0.0.0.0'],
    [{ HOST: '127.0.0.1.example.com' }, 'HOST is'],
    [{ NODE_ENV: 'production' }, 'NODE_ENV is production'],
    [{ TERCET_JWT_ISSUER: 'https://id.test' }, 'TERCET_JWT_ISSUER is set'],
    [{ TERCET_CORS_ORIGINS: '*' }, 'TERCET_CORS_ORIGINS lets in every web page'],
    [{ TERCET_CORS_ORIGINS: 'https://app.test/chat' }, 'TERCET_CORS_ORIGINS must'],
    [{ TERCET_JWT_SECRET: 'short', HOST: '0.0.0.0' }, 'TERCET_JWT_SECRET must be 32 bytes'],
    [{ TERCET_MODEL: 'large' }, 'has no endpoint'],
    [{ TERCET_MODEL: 'large', OPENAI_BASE_URL: 'localhost:11434' }, 'OPENAI_BASE_URL must be a URL'],
    [{ TERCET_LEASE_MS: '10s' }, 'TERCET_LEASE_MS must be a whole number'],
    [{ DATABASE_URL: 'mysql://db' }, 'DATABASE_URL must'],
    [{ S3_ENDPOINT: 'https://s3.test' }, 'S3_BUCKET is not'],
    [{ TERCET_ASR_COMMAND: 'whisper "open' }, 'TERCET_ASR_COMMAND must'],
  ])('refuses %j with one fault', (env, words) => {
    expect(faultsOf(env)).toEqual([expect.stringContaining(words)]);
  });

  it.each([
    [{ stages: { intnet: {} } }, 'stages.intnet is not a known key. Did you mean "intent"?'],
    [{ stages: { intent: { base_url: 'x' } } }, 'stages.intent.base_url is not a known key. Did you mean "baseUrl"?'],
    [{ stages: { planner: {} } }, 'The keys here are intent, execution, organization.'],
    [{ stages: { execution: { enabled: false } } }, 'stages.execution.enabled must be true'],
    [{ stages: { intent: { tools: '*' } } }, 'stages.intent.tools must be a list.'],
    [{ stages: { intent: { fallbacks: [{}] } } }, 'stages.intent.fallbacks[0].model is missing.'],
    [{ limits: { toolTimeoutMs: 2 ** 31 } }, 'limits.toolTimeoutMs must be at most'],
    [{ identify: 'sub' }, 'identify must be a function.'],
  ])('refuses the config %j', (config, words) => {
    expect(faultsOf({}, config)).toEqual([expect.stringContaining(words)]);
  });

  it('refuses a split role with no database to share', () => {
    expect(faultsOf({}, {}, { role: 'worker' })).toEqual([expect.stringContaining('DATABASE_URL is not set')]);
  });

  it('answers any variables and any config with settings or a list of faults', () => {
    const env = fc.dictionary(fc.constantFrom(...Object.keys(VARIABLES)), fc.oneof(fc.string(), fc.webUrl()));
    const config = fc.dictionary(fc.constantFrom('stages', 'limits', 'instructions', 'modules'), fc.jsonValue());

    fc.assert(
      fc.property(env, config, (...input) => expect(faultsOf(...input)).toBeInstanceOf(Array)),
      { seed: 1 },
    );
  });

  it('leaves alone the variables that Kubernetes sets for a service', () => {
    expect(misspeltVariables({ TERCET_PORT: 'tcp://10.0.0.1:80', TERCET_SERVICE_HOST: '10.0.0.1' })).toEqual([]);
  });
});

it('writes origins as browsers send them', () => {
  const env = { TERCET_CORS_ORIGINS: 'https://App.test:443/, capacitor://localhost' };

  expect(loadSettings(env, {}).corsOrigins).toEqual(['https://app.test', 'capacitor://localhost']);
});

it('splits a command at spaces outside quotes', () => {
  expect(splitCommand(`whisper -m "/my models/a.bin" --say='$HOME "x"'`)).toEqual([
    'whisper',
    '-m',
    '/my models/a.bin',
    '--say=$HOME "x"',
  ]);
});

it.each([
  [{ tools: { name: 'send_invoice' } }, 'tools must be a list'],
  [{ calendar: 'false' }, 'calendar must be true or false'],
  [{ mcpServers: null }, 'mcpServers must be an object'],
  [{ limits: { transcriptionMs: 2 ** 31 } }, 'limits.transcriptionMs must be at most 2147483647'],
  [{ limits: { approvalLifeMs: Number.MAX_SAFE_INTEGER } }, 'limits.approvalLifeMs must be at most 3153600000000'],
])('names what is wrong with the config %j', (config, fault) => {
  expect(faultsOf({}, config)).toEqual([`In the config, ${fault}.`]);
});
