import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { loadSettings } from './load-settings.js';
import { ANTHROPIC_URL, OPENAI_URL } from './settings.js';

const GATEWAY = 'http://127.0.0.1:11434/v1';
const KEYS = { OPENAI_API_KEY: 'openai-key', ANTHROPIC_API_KEY: 'anthropic-key' };

function modelsOf(env, execution = {}) {
  const stage = loadSettings({ TERCET_MODEL: 'm', ...env }, { stages: { execution } }).stages.execution;
  return [stage, ...stage.fallbacks];
}
const endpointsOf = (env, stage?) => modelsOf(env, stage).map(({ api, baseUrl, apiKey }) => [api, baseUrl, apiKey]);

it.each([
  [KEYS, {}, ['responses', undefined, 'openai-key']],
  [{ ...KEYS, OPENAI_BASE_URL: OPENAI_URL }, {}, ['responses', OPENAI_URL, 'openai-key']],
  [KEYS, { extraBody: { seed: 1 } }, ['chat', undefined, 'openai-key']],
  [{ ...KEYS, TERCET_MODEL_API: 'chat' }, {}, ['chat', undefined, 'openai-key']],
  [{ OPENAI_BASE_URL: GATEWAY }, {}, ['chat', GATEWAY, undefined]],
  [{ ...KEYS, TERCET_MODEL_API: 'anthropic' }, {}, ['anthropic', ANTHROPIC_URL, 'anthropic-key']],
  [{ ...KEYS, TERCET_MODEL_API: 'anthropic' }, { api: 'responses' }, ['responses', undefined, 'openai-key']],
  [{ ...KEYS, TERCET_MODEL_API: 'anthropic', OPENAI_BASE_URL: GATEWAY }, {}, ['anthropic', GATEWAY, 'openai-key']],
  [{ TERCET_MODEL_API: 'anthropic', ANTHROPIC_BASE_URL: GATEWAY }, {}, ['anthropic', GATEWAY, undefined]],
  [{ ...KEYS, OPENAI_BASE_URL: GATEWAY }, { api: 'anthropic' }, ['anthropic', ANTHROPIC_URL, 'anthropic-key']],
  [{ OPENAI_BASE_URL: GATEWAY }, { api: 'anthropic' }, ['anthropic', GATEWAY, undefined]],
  [KEYS, { api: 'anthropic', baseUrl: GATEWAY }, ['anthropic', GATEWAY, undefined]],
])('finds the endpoint for %j and %j', (env, stage, endpoint) => {
  expect(endpointsOf(env, stage)).toEqual([endpoint]);
});

it("gives a fallback the stage's API at the stage's endpoint, and another provider's own", () => {
  const fallbacks = [{ model: 'a' }, { model: 'b', api: 'responses' }, { model: 'c', baseUrl: GATEWAY }];

  expect(endpointsOf({ ...KEYS, TERCET_MODEL_API: 'anthropic' }, { fallbacks }).slice(1)).toEqual([
    ['anthropic', ANTHROPIC_URL, 'anthropic-key'],
    ['responses', undefined, 'openai-key'],
    ['chat', GATEWAY, undefined],
  ]);
});

it.each([
  [{ OPENAI_API_KEY: 'k', TERCET_MODEL_API: 'anthropic' }, {}, 'Set ANTHROPIC_API_KEY'],
  [{ OPENAI_API_KEY: 'k' }, { fallbacks: [{ model: 'spare', api: 'anthropic' }] }, '"spare" has no endpoint'],
  [{ ANTHROPIC_API_KEY: 'k' }, {}, 'TERCET_MODEL_API=anthropic'],
  [{ ...KEYS, TERCET_MODEL_API: 'claude' }, {}, 'TERCET_MODEL_API must be chat, responses or anthropic'],
  [KEYS, { api: 'messages' }, 'stages.execution.api must be'],
  [{ ...KEYS, TERCET_REASONING_EFFORT: 'lots' }, {}, 'TERCET_REASONING_EFFORT must be one of'],
])('refuses %j with %j', (env, stage, fault) => {
  expect(() => modelsOf(env, stage)).toThrow(fault);
});

it("never pairs a key or the stage's headers with another address than their own", () => {
  const maybe = (...values) => fc.constantFrom(undefined, ...values);
  const api = maybe('chat', 'responses', 'anthropic');
  const envs = fc.record({
    OPENAI_BASE_URL: maybe(GATEWAY, OPENAI_URL),
    ANTHROPIC_BASE_URL: maybe('https://claude.test'),
    TERCET_MODEL_API: api,
  });
  const fallback = fc.record({ model: fc.constant('spare'), api, baseUrl: maybe('https://spare.test') });
  const stages = fc.record({
    api,
    baseUrl: maybe('https://own.test'),
    apiKey: maybe('own-key'),
    fallbacks: fc.tuple(fallback),
  });

  const property = fc.property(envs, stages, (env, written) => {
    const models = modelsOf({ ...KEYS, ...env }, { ...written, headers: { token: 'own' } });
    const homes = {
      'openai-key': env.OPENAI_BASE_URL,
      'anthropic-key': env.ANTHROPIC_BASE_URL ?? ANTHROPIC_URL,
      'own-key': models[0].baseUrl,
    };
    expect(models.filter(({ apiKey, baseUrl }) => apiKey && baseUrl !== homes[apiKey])).toEqual([]);
    expect(models.filter(({ headers, baseUrl }) => headers && baseUrl !== models[0].baseUrl)).toEqual([]);
  });
  fc.assert(property, { seed: 15, numRuns: 500 });
});
