import { expect, it } from '@jest/globals';
import { loadSettings } from '../config/load-settings.js';
import { hideSecrets, secretsOf } from './secrets.js';

it('hides keys, tokens and passwords in a log line, and leaves it JSON', () => {
  const settings = loadSettings(
    { TERCET_MODEL: 'large', OPENAI_API_KEY: 'sk-"quoted"-key' },
    { stages: { intent: { headers: { 'api-key': 'header-secret', accept: 'application/json' } } } },
  );
  const msg =
    'sk-"quoted"-key header-secret application/json eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhIn0.c2ln redis://:pass@cache:6379';

  expect(JSON.parse(hideSecrets(JSON.stringify({ msg }), secretsOf(settings)))).toEqual({
    msg: '[hidden] [hidden] application/json [hidden] redis://:[hidden]@cache:6379',
  });
});
