import { randomUUID } from 'node:crypto';
import { type Limits, messageOf, type StageName, type StageSettings } from '../../platform/index.js';
import type { ChatMessage, ChatReply } from '../chat.js';
import { ProviderFault } from '../provider/provider-fault.js';
import { ProviderModel } from '../provider/provider-model.js';

type Stage = StageSettings & { name: StageName };
type Ask = (system: string, earlier?: ChatMessage[]) => Promise<ChatReply & { ms: number }>;

/** Loopback, private ranges, and names that only a local network resolves. */
const OWN_NETWORK =
  /^(?:(?:127|10|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.[\d.]+|\[(?:::1|f[cd].*)\]|[\w-]+|.*\.(?:local|localhost|internal|lan|svc))$/;
const OLLAMA_PORT = '11434';
/** Each is one token for any tokenizer, and four characters with its space. */
const WORDS = ['the', 'red', 'car', 'was', 'not', 'old', 'and', 'she', 'had', 'one', 'new', 'dog', 'too'];
const PREFIX_TOKENS = 1000;
/** A smaller saving is lost in the noise, and is not worth a setting. */
const NOTICEABLE_MS = 150;

/**
 * Looks for what a self-hosted server does wrong with no error, and says what to set. Hosted models are left alone:
 * they have neither fault, and a prompt that fills the window costs money there.
 */
export async function measureServers(stages: Stage[], limits: Limits): Promise<{ part: string; detail: string }[]> {
  const shared = new Map<string, Stage[]>();
  for (const stage of stages.filter(isSelfHosted)) {
    const key = `${stage.model}@${stage.baseUrl}`;
    shared.set(key, [...(shared.get(key) ?? []), stage]);
  }

  const notes = [];
  for (const users of shared.values()) {
    const ask = askerOf(users[0]!, limits);
    for (const [part, measure] of [['prompt cache', measureEviction] as const, ['window', measureWindow] as const]) {
      const found = await measure(ask, users).catch((error: unknown) => `was not measured: ${messageOf(error)}`);
      if (found) notes.push({ part, detail: `"${users[0]!.model}" ${found}` });
    }
  }
  return notes;
}

function isSelfHosted({ baseUrl }: Stage): boolean {
  const url = baseUrl === undefined ? undefined : new URL(baseUrl);
  return url !== undefined && (url.port === OLLAMA_PORT || OWN_NETWORK.test(url.hostname));
}

/** Sends one prompt twice, then another for each other stage, and then the first again. */
async function measureEviction(ask: Ask, stages: Stage[]): Promise<string | undefined> {
  if (stages.length < 2) return undefined;
  const prompts = stages.map(() => `${randomUUID()} ${filler(PREFIX_TOKENS)}`);
  const cold = await ask(prompts[0]!);
  const warm = await ask(prompts[0]!);
  const isCounted = (warm.cachedInputTokens ?? 0) > PREFIX_TOKENS / 2;
  if (!isCounted && cold.ms - warm.ms < Math.max(NOTICEABLE_MS, cold.ms / 3)) return undefined;

  for (const other of prompts.slice(1)) await ask(other);
  const again = await ask(prompts[0]!);
  const isEvicted = isCounted ? (again.cachedInputTokens ?? 0) < PREFIX_TOKENS / 2 : again.ms > (cold.ms + warm.ms) / 2;
  if (!isEvicted) return undefined;
  return (
    `loses one stage's cached prefix when another stage is served: a prompt took ${warm.ms} ms when repeated, and ` +
    `${again.ms} ms after the others. Give each stage a server of its own, or a slot: for Ollama, set all of ` +
    `OLLAMA_NUM_PARALLEL=${stages.length}, OLLAMA_MULTIUSER_CACHE=1 and OLLAMA_NEW_ENGINE=1.`
  );
}

/** The bulk is an older message: Ollama drops such a one whole, which is much quicker than reading a part of it. */
async function measureWindow(ask: Ask, stages: Stage[]): Promise<string | undefined> {
  const allowed = Math.max(...stages.map(({ contextTokens }) => contextTokens));
  // As much prose as a request of `contextTokens` holds, by Tercet's estimate of three characters to a token.
  const sent = Math.floor(allowed * 0.75);
  try {
    const { inputTokens } = await ask('This is a test.', [
      { role: 'user', text: filler(sent) },
      { role: 'assistant', text: 'OK' },
    ]);
    if (inputTokens === null || inputTokens >= sent * 0.9) return undefined;
    return (
      `cuts a long prompt with no error: it was sent about ${sent} tokens, and read ${inputTokens}. Set ` +
      `limits.contextTokens, now ${allowed}, below its window. \`ollama ps\` shows the window, and ` +
      "OLLAMA_CONTEXT_LENGTH or the model's num_ctx raises it."
    );
  } catch (error) {
    if (!(error instanceof ProviderFault && ['context', 'size', 'refused'].includes(error.kind))) throw error;
    return `refuses a prompt of about ${sent} tokens. Set limits.contextTokens, now ${allowed}, below its window.`;
  }
}

/** The time is to the first text, or to the end of a very short reply. */
function askerOf(stage: Stage, limits: Limits): Ask {
  const limit = stage.maxCompletionTokens ? { maxCompletionTokens: 16 } : { maxTokens: 16 };
  const model = new ProviderModel({ ...stage, ...limit }, limits);
  return async (system, earlier = []) => {
    const startedAt = performance.now();
    let firstAt: number | undefined;
    const reply = await model.reply(
      { system, messages: [...earlier, { role: 'user', text: 'Say OK.' }], functions: [] },
      { signal: AbortSignal.timeout(limits.runWorkingMs), onText: () => (firstAt ??= performance.now()) },
    );
    return { ...reply, ms: Math.round((firstAt ?? performance.now()) - startedAt) };
  };
}

function filler(tokens: number): string {
  return Array.from({ length: tokens }, (_, at) => WORDS[at % WORDS.length]).join(' ');
}
