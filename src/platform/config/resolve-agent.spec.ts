import { expect, it } from '@jest/globals';
import { loadSettings } from './load-settings.js';

const ENV = { TERCET_MODEL: 'shared', OPENAI_API_KEY: 'openai-key', ANTHROPIC_API_KEY: 'anthropic-key' };

function executionOf(own: object, shared: object = {}, env: object = {}) {
  const settings = loadSettings({ ...ENV, ...env }, { stages: { execution: shared } });
  return settings.resolveAgent('a', { stages: { execution: own } }).stages.execution;
}

it("puts an agent's settings over the variables and the config, and keeps the rest", () => {
  const env = { TERCET_EXECUTION_MODEL: 'from-variable', TERCET_EXECUTION_API_KEY: 'stage-key' };

  expect(executionOf({ model: 'own', topP: undefined }, { topP: 0.5 }, env)).toMatchObject({
    model: 'own',
    topP: 0.5,
    apiKey: 'stage-key',
  });
  expect(executionOf({ apiKey: 'own-key' }, {}, env)).toMatchObject({ model: 'from-variable', apiKey: 'own-key' });
});

it('sends no shared key, header or fallback along to another address or provider', () => {
  const shared = { apiKey: 'stage-key', headers: { 'x-secret': '1' }, fallbacks: [{ model: 'spare' }] };
  const bare = { headers: undefined, fallbacks: [] };

  expect(executionOf({ baseUrl: 'https://tenant.example/v1' }, shared)).toMatchObject({ ...bare, apiKey: undefined });
  expect(executionOf({ api: 'anthropic' }, shared)).toMatchObject({ ...bare, apiKey: 'anthropic-key' });
});

it("lets no shared credential stand in for an agent's own key", () => {
  const shared = {
    headers: { 'X-Api-Key': 'operator', 'x-team': 'a' },
    fallbacks: [{ model: 'same' }, { model: 'other', apiKey: 'operator' }],
  };

  const { headers, fallbacks } = executionOf({ apiKey: 'tenant' }, shared);

  expect(headers).toEqual({ 'x-team': 'a' });
  expect(fallbacks).toMatchObject([{ model: 'same', apiKey: 'tenant' }]);
});

it('starts with no shared model or key if the default agent brings them', () => {
  const env = { TERCET_JWT_SECRET: 'x'.repeat(32) };
  const { resolveAgent } = loadSettings(env, { agents: { default: () => undefined } });

  expect(resolveAgent('default', {}).faults).toEqual([expect.stringContaining('TERCET_MODEL is not set')]);
  expect(() => loadSettings(env, { agents: { other: () => undefined } })).toThrow('TERCET_MODEL is not set');
});
