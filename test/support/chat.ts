import { createChatModel } from '../../src/llm/index.js';
import { DEFAULT_LIMITS } from '../../src/platform/index.js';

export const FUNCTION = { name: 'find', description: 'Finds things.', parameters: { type: 'object' } };

export const user = (text) => ({ role: 'user', text });
export const delta = (fields) => ({ choices: [{ index: 0, delta: fields }] });
export const finish = (reason = 'stop') => ({ choices: [{ index: 0, delta: {}, finish_reason: reason }] });
export const call = (index, id, name, json) =>
  delta({ tool_calls: [{ index, id, function: { name, arguments: json } }] });

/** One reply from the scripted server through the chat client, with the deltas and restarts that it reported. */
export async function ask(server, request = {}, settings = {}, { silenceMs = 30_000, signal } = {}) {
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
    { ...DEFAULT_LIMITS, modelSilenceMs: silenceMs },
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
