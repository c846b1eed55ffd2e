import { expect, it } from '@jest/globals';
import { faultOf } from './fault-of.js';

it.each([
  ['Gemini', 400, [{ error: { code: 400, message: 'API key not valid. Please pass a valid API key.' } }], 'key'],
  ['older vLLM', 400, { object: 'error', message: "This model's maximum context length is 4096 tokens." }, 'context'],
  ['Ollama', 404, { error: 'model "qwen" not found, try pulling it first' }, 'model'],
  ['OpenRouter', 400, { error: { code: 400, message: 'a/b is not a valid model ID' } }, 'model'],
  ['OpenRouter, in a stream', undefined, { error: { code: 402, message: 'Insufficient credits' } }, 'lasting'],
  ['a proxy', 502, '<html>Bad Gateway</html>', 'passing'],
  ['a proxy with no body', 413, undefined, 'context'],
])('reads an error from %s', (_, status, body, kind) => {
  expect(faultOf(body, status).kind).toBe(kind);
});

it('reads a Retry-After that is a date', () => {
  const headers = new Headers({ 'retry-after': new Date(Date.now() + 3_600_000).toUTCString() });

  expect(faultOf({}, 429, headers).retryAfterMs).toBeGreaterThan(3_000_000);
});
