import type { Limits, ModelSettings } from '../platform/index.js';
import type { ChatMessage, ChatModel, ChatReply, ChatRequest } from './chat.js';
import { explain, type Whose } from './explain.js';
import { ProviderFault } from './provider/provider-fault.js';
import { ProviderModel } from './provider/provider-model.js';

const SYSTEM = 'This is a test of the connection. Do exactly what is asked.';
const GET_WEATHER = {
  name: 'get_weather',
  description: 'Tells the weather in a city.',
  parameters: { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] },
};

interface Trial extends Omit<Whose, 'model'> {
  /** Whether the stage offers it functions. */
  calls: boolean;
}

/** Has a model stream a reply, call a function and read the result. A rejection says what to change. */
export async function tryModel(settings: ModelSettings, limits: Limits, trial: Trial): Promise<string> {
  const model = new ProviderModel(settings, limits);
  const signal = AbortSignal.timeout(limits.runWorkingMs);
  try {
    const findings = await tryStreaming(model, signal);
    if (trial.calls) findings.push(await tryCalling(model, signal));
    return `"${model.name}" ${findings.join('; ')}`;
  } catch (error) {
    throw error instanceof ProviderFault ? new Error(explain(error, { ...trial, model: model.name })) : error;
  }
}

async function tryStreaming(model: ChatModel, signal: AbortSignal): Promise<string[]> {
  const request: ChatRequest = {
    system: SYSTEM,
    messages: [{ role: 'user', text: 'Count from one to twenty in words.' }],
    functions: [],
  };
  let pieces = 0;
  const { inputTokens } = await model.reply(request, { signal, onText: () => pieces++ });
  if (pieces === 0) throw new ProviderFault('refused', 'its reply was empty');
  return [
    pieces > 1 ? 'streams' : 'answers in one piece (a proxy may be holding back the stream)',
    ...(inputTokens === null ? ['reports no usage'] : []),
  ];
}

async function tryCalling(model: ChatModel, signal: AbortSignal): Promise<string> {
  const ask = (messages: ChatMessage[]): Promise<ChatReply> =>
    model.reply({ system: SYSTEM, messages, functions: [GET_WEATHER] }, { signal });
  const question: ChatMessage = { role: 'user', text: 'Call get_weather for Oslo.' };

  const { text, calls, replay } = await ask([question]);
  const [call] = calls;
  if (call?.name !== GET_WEATHER.name || call.problem) {
    const advice = 'Choose a model that can call tools; vLLM needs --enable-auto-tool-choice, and llama.cpp --jinja';
    throw new ProviderFault('lasting', `it did not make the call that it was asked to make. ${advice}`);
  }
  await ask([
    question,
    { role: 'assistant', text, calls: [{ ...call, id: 'weather' }], replay },
    { role: 'tool', callId: 'weather', text: '{"sky":"clear"}' },
  ]);
  return 'calls tools';
}
