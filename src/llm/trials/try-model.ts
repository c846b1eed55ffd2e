import type { Limits, ResolvedModel } from '../../platform/index.js';
import type { ChatFunction, ChatMessage, ChatModel, ChatReply, ChatRequest } from '../chat.js';
import { estimateTokens } from '../estimate-tokens.js';
import { explain, type Whose } from '../explain.js';
import { ProviderFault } from '../provider/provider-fault.js';
import { ProviderModel } from '../provider/provider-model.js';

const SYSTEM = 'This is a test of the connection. Do exactly what is asked.';
const MOST_FUNCTIONS = 128;
const GET_WEATHER = {
  name: 'get_weather',
  description: 'Tells the weather in a city.',
  parameters: { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] },
};

interface Trial extends Pick<Whose, 'stage' | 'position'> {
  /** Whether the stage needs a model that can call functions. */
  calls: boolean;
  /** The stage's own. They are offered, and never run. */
  functions: ChatFunction[];
  contextTokens: number;
}

/** Has a model stream a reply, call a function, read the result and take the stage's tools. A rejection says what to change. */
export async function tryModel(settings: ResolvedModel, limits: Limits, trial: Trial): Promise<string> {
  const model = new ProviderModel(settings, limits);
  const signal = AbortSignal.timeout(limits.runWorkingMs);
  try {
    const findings = await tryStreaming(model, signal);
    if (trial.calls) findings.push(await tryCalling(model, signal));
    for (const batch of batchesOf(trial.functions, trial.contextTokens)) await tryOffering(model, batch, signal);
    return `"${model.name}" ${findings.join('; ')}`;
  } catch (error) {
    const fault = signal.aborted ? new ProviderFault('lasting', 'it took longer than limits.runWorkingMs') : error;
    throw fault instanceof ProviderFault ? new Error(explain(fault, { ...settings, ...trial })) : error;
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
  if (pieces === 0) throw new ProviderFault('settings', 'its reply was empty');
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

/** A provider refuses the whole request for one schema that it does not like. What the model says does not matter. */
async function tryOffering(model: ChatModel, functions: ChatFunction[], signal: AbortSignal): Promise<void> {
  const request: ChatRequest = { system: SYSTEM, messages: [{ role: 'user', text: 'Say hello.' }], functions };
  await model.reply(request, { signal }).catch((error: unknown) => {
    if (!(error instanceof ProviderFault)) throw error;
    if (error.kind === 'empty') return;
    throw new ProviderFault(error.kind, `with ${functions.length} of the stage's tools, ${error.message}`);
  });
}

/** A stage with more tools than one request takes is sent a choice of them, in which any one may turn up. */
function batchesOf(functions: ChatFunction[], contextTokens: number): ChatFunction[][] {
  const tokens = estimateTokens({ system: '', messages: [], functions });
  if (functions.length <= 1 || (functions.length <= MOST_FUNCTIONS && tokens <= contextTokens / 2)) {
    return functions.length > 0 ? [functions] : [];
  }
  const half = Math.ceil(functions.length / 2);
  return [functions.slice(0, half), functions.slice(half)].flatMap((part) => batchesOf(part, contextTokens));
}
