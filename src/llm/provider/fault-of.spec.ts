import { expect, it } from '@jest/globals';
import { faultOf } from './fault-of.js';

const said = (message, code?) => ({ error: { message, code } });
const relayed = (raw) => ({ error: { code: 400, message: 'Provider returned error', metadata: { raw } } });

it.each([
  ['Gemini', 400, [{ error: { code: 400, message: 'API key not valid. Please pass a valid API key.' } }], 'key'],
  ['older vLLM', 400, { object: 'error', message: "This model's maximum context length is 4096 tokens." }, 'context'],
  ['Ollama', 404, { error: 'model "qwen" not found, try pulling it first' }, 'model'],
  ['OpenRouter', 400, { error: { code: 400, message: 'a/b is not a valid model ID' } }, 'model'],
  ['OpenRouter, in a stream', undefined, { error: { code: 402, message: 'Insufficient credits' } }, 'lasting'],
  ['a proxy', 502, '<html>Bad Gateway</html>', 'retryable'],
  ['a proxy with no body', 413, undefined, 'size'],
  ['a proxy that timed out', 500, { error: 'context deadline exceeded' }, 'retryable'],
  ['xAI', 400, { error: "This model's maximum prompt length is 131072 but the request contains 140000" }, 'context'],
  ['OpenAI, over a minute', 429, said('Request too large for gpt-5 on tokens per min', 'rate_limit_exceeded'), 'size'],
  ['OpenAI, for now', 429, said('Rate limit reached for gpt-5 on tokens per min', 'rate_limit_exceeded'), 'retryable'],
  ['Anthropic, for now', 429, said('This would exceed the rate limit. Reduce the length of the prompt.'), 'retryable'],
  ['Groq, too large', 413, said('Request too large for model `m`', 'rate_limit_exceeded'), 'size'],
  ['Groq, for a bad call', 400, said('Failed to call a function.', 'tool_use_failed'), 'empty'],
  ['behind OpenRouter', 400, relayed(JSON.stringify(said('prompt is too long'))), 'context'],
  ['behind OpenRouter, in plain text', 400, relayed('input token count (9) exceeds the maximum'), 'context'],
  ['OpenRouter, for an image', 404, said('No endpoints found that support image input'), 'refused'],
  ['OpenRouter, for a name', 404, said('No endpoints found for a/b.'), 'model'],
  ['llama.cpp, for an image', 500, said('image input is not supported'), 'refused'],
  ['Anthropic, for a name', 404, said('model: claude-nope'), 'model'],
  ['Anthropic, with no credit', 400, said('Your credit balance is too low'), 'lasting'],
  ['Anthropic, in a stream', undefined, { error: { type: 'overloaded_error', message: 'Overloaded' } }, 'retryable'],
  ['Responses, in a stream', undefined, { type: 'error', code: 'invalid_prompt', message: 'No' }, 'refused'],
  ['Ollama, for a path', 404, '404 page not found', 'route'],
  ['vLLM, for a path', 404, { detail: 'Not Found' }, 'route'],
  ['OpenAI, on the wrong API', 400, said('Function tools are not supported here. Use /v1/responses.'), 'address'],
])('reads an error from %s', (_, status, body, kind) => {
  expect(faultOf(body, status).kind).toBe(kind);
});

it('reads a Retry-After that is a date', () => {
  const headers = new Headers({ 'retry-after': new Date(Date.now() + 3_600_000).toUTCString() });

  expect(faultOf({}, 429, headers).retryAfterMs).toBeGreaterThan(3_000_000);
});
