import OpenAI from 'openai';
import { type TercetConfig, ToolError } from 'tercet';
import { TestTercet } from 'tercet/testing';
import type { Outcome } from './judge.ts';
import { INSTRUCTIONS, NOW, Shop, TOOLS } from './shop.ts';
import type { Task } from './tasks.ts';

export interface Endpoint {
  baseUrl: string;
  apiKey: string;
  model: string;
}

export interface Contender {
  attempt(task: Task): Promise<Outcome>;
  close(): Promise<void>;
}

export const SAMPLING = { temperature: 0, maxTokens: 200 };
const MODEL_CALLS = 8;
/** On a CPU, a long prompt takes minutes. */
const TIMEOUT_MS = 30 * 60_000;

const OFF = { enabled: false };

export const CONTENDERS = {
  plain: async (endpoint: Endpoint) => plainLoop(endpoint),
  one: (endpoint: Endpoint) => tercet(endpoint, { intent: OFF, execution: SAMPLING, organization: OFF }),
  three: (endpoint: Endpoint) => tercet(endpoint, { intent: SAMPLING, execution: SAMPLING, organization: SAMPLING }),
};
export type ContenderName = keyof typeof CONTENDERS;

/** What anyone would write first: call the model, run its calls, and repeat until it calls nothing. */
function plainLoop({ baseUrl, apiKey, model }: Endpoint): Contender {
  const client = new OpenAI({ baseURL: baseUrl, apiKey, timeout: TIMEOUT_MS });
  const tools = TOOLS.map(({ name, description, parameters }) => ({
    type: 'function' as const,
    function: { name, description, parameters },
  }));
  const request = { model, tools, temperature: SAMPLING.temperature, max_tokens: SAMPLING.maxTokens };

  async function answer(messages: OpenAI.ChatCompletionMessageParam[], shop: Shop): Promise<string | null> {
    for (let calls = 0; calls < MODEL_CALLS; calls++) {
      const { message } = (await client.chat.completions.create({ ...request, messages })).choices[0]!;
      messages.push(message);
      if (!message.tool_calls?.length) return message.content;
      for (const call of message.tool_calls.filter((any) => any.type === 'function')) {
        messages.push({ role: 'tool', tool_call_id: call.id, content: JSON.stringify(resultOf(call.function, shop)) });
      }
    }
    return null;
  }

  return {
    async attempt({ says }) {
      const shop = new Shop();
      const answers: Outcome['answers'] = [];
      const system = `${INSTRUCTIONS} It is now ${NOW.toISOString()}.`;
      const messages: OpenAI.ChatCompletionMessageParam[] = [{ role: 'system', content: system }];
      for (const content of says) {
        messages.push({ role: 'user', content });
        answers.push(await answer(messages, shop));
      }
      return { answers, writes: shop.writes };
    },
    async close() {},
  };
}

function resultOf(call: { name: string; arguments: string }, shop: Shop): unknown {
  try {
    const tool = TOOLS.find(({ name }) => name === call.name);
    if (!tool) throw new ToolError(`There is no tool "${call.name}".`);
    return shop.call(tool, JSON.parse(call.arguments) as Record<string, unknown>);
  } catch (error) {
    return { error: (error as Error).message };
  }
}

/** Its user approves everything, so that a write that is proposed twice also happens twice. */
async function tercet({ baseUrl, apiKey, model }: Endpoint, stages: TercetConfig['stages']): Promise<Contender> {
  const shops = new Map<string, Shop>();
  const config: TercetConfig = {
    instructions: INSTRUCTIONS,
    calendar: false,
    stages,
    limits: { runModelCalls: MODEL_CALLS, modelSilenceMs: TIMEOUT_MS, runWorkingMs: 2 * TIMEOUT_MS },
    tools: TOOLS.map((tool) => ({
      name: tool.name,
      description: tool.description,
      input: tool.parameters,
      effect: tool.writes ? 'external' : 'read',
      execute: (args, { caller }) => shops.get(caller.userId)?.call(tool, args as Record<string, unknown>),
    })),
  };
  const env = { OPENAI_BASE_URL: baseUrl, OPENAI_API_KEY: apiKey, TERCET_MODEL: model };
  const app = await TestTercet.start(config, { env, realModels: true });

  return {
    async attempt({ says }) {
      const [user, shop] = [app.user(), new Shop()];
      shops.set(user.caller.userId, shop);
      const answers: Outcome['answers'] = [];
      let sessionId: string | undefined;
      for (const text of says) {
        let run = await user.send(text, { sessionId, now: NOW });
        while (run.status === 'AWAITING_APPROVAL') run = await user.approve(run);
        sessionId = run.sessionId;
        answers.push(run.answer);
      }
      return { answers, writes: shop.writes };
    },
    close: () => app.close(),
  };
}
