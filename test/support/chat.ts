import { createChatModel } from '../../src/llm/index.js';
import { resolveLimits } from '../../src/platform/config/limits.js';

export const APIS = ['chat', 'responses', 'anthropic'];

export const FUNCTION = { name: 'find', description: 'Finds things.', parameters: { type: 'object' } };

export const IMAGE = {
  mimeType: 'image/png',
  bytes: async () => Buffer.from('png'),
  signedUrl: async () => 'https://s/1',
};

export const user = (text) => ({ role: 'user', text });
export const delta = (fields) => ({ choices: [{ index: 0, delta: fields }] });
export const finish = (reason = 'stop') => ({ choices: [{ index: 0, delta: {}, finish_reason: reason }] });
export const call = (index, id, name, json) =>
  delta({ tool_calls: [{ index, id, function: { name, arguments: json } }] });

/** One reply from the scripted server through the chat client, with the deltas and restarts that it reported. */
export async function ask(server, request = {}, settings = {}, { silenceMs = 30_000, firstTokenMs, signal } = {}) {
  const model = createChatModel(
    'intent',
    {
      model: 'scripted',
      baseUrl: server.url,
      apiKey: server.env.OPENAI_API_KEY,
      retries: 0,
      fallbacks: [],
      ...settings,
    },
    resolveLimits({ modelSilenceMs: silenceMs, modelFirstTokenMs: firstTokenMs }),
  );
  const deltas = [];
  const reply = await model.reply(
    { system: 'Be brief.', messages: [user('Hello')], functions: [], ...request },
    {
      signal: signal ?? new AbortController().signal,
      onText: (text) => deltas.push(text),
      onRestart: () => deltas.push('RESTART'),
    },
  );
  return { ...reply, deltas };
}

/** The messages that a reply adds to a history: itself, and a result for each call. */
export function answered({ text, calls, replay }, id = 'ours') {
  const made = calls.map((call, at) => ({ ...call, id: `${id}-${at}` }));
  const results = made.map((call) => ({ role: 'tool', callId: call.id, text: '{"found":1}' }));
  return [{ role: 'assistant', text, calls: made, replay }, ...results];
}
