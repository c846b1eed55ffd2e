import type { Anthropic } from '@anthropic-ai/sdk';
import type { ModelSettings } from '../../../platform/index.js';
import type { ChatFunction, ChatRequest } from '../../chat.js';
import { outputFormat } from '../../output-format.js';
import { providerSchema } from '../../provider-schema.js';
import type { Exchange, StreamListener, WireFormat } from '../wire-format.js';
import { AnthropicClient } from './anthropic-client.js';
import { MessageReader } from './message-reader.js';
import { isThought, Prefix } from './prefix.js';
import { type Turn, wireTurns } from './wire-turns.js';

/** The API insists on a limit. Thinking counts towards it. */
const DEFAULT_MAX_TOKENS = 16_384;
const CACHED = { cache_control: { type: 'ephemeral' } } as const;

/** Anthropic's Messages. */
export class AnthropicFormat implements WireFormat {
  readonly imagesInResults = true;
  private readonly client: AnthropicClient;

  constructor(private readonly settings: ModelSettings) {
    this.client = new AnthropicClient(settings);
  }

  async prepare(
    { system, messages, functions, outputSchema }: ChatRequest,
    listener: StreamListener,
  ): Promise<Exchange> {
    const tools = functions.map(wireTool);
    const prefix = new Prefix(system, tools);
    const turns = await wireTurns(messages, prefix, this.settings);
    const body: Anthropic.MessageCreateParamsStreaming = {
      ...parametersOf(this.settings, turns),
      ...(tools.length > 0 ? { tools } : { tool_choice: undefined }),
      stream: true,
      system: /\S/.test(system) ? [{ type: 'text', text: system, ...CACHED }] : undefined,
      messages: withCacheMarks(turns),
    };
    const format = outputSchema && outputFormat(outputSchema);
    if (format?.isClosed)
      body.output_config = { ...body.output_config, format: { type: 'json_schema', schema: format.schema } };
    return { send: (signal) => this.client.open(body, signal), reader: new MessageReader(listener, prefix) };
  }
}

/** A setting that is not set stays undefined, and so is left out of the JSON. */
function parametersOf(settings: ModelSettings, turns: Turn[]) {
  const { extraBody, reasoningEffort } = settings;
  const effort = reasoningEffort === 'minimal' ? 'low' : reasoningEffort;
  const { thinking = effort === 'none' ? { type: 'disabled' as const } : undefined, output_config: output } =
    (extraBody ?? {}) as Partial<Anthropic.MessageCreateParams>;
  return {
    model: settings.model,
    max_tokens: settings.maxTokens ?? settings.maxCompletionTokens ?? DEFAULT_MAX_TOKENS,
    temperature: settings.temperature,
    top_p: settings.topP,
    ...extraBody,
    output_config: effort && effort !== 'none' ? { effort, ...output } : output,
    // Thinking with a budget cannot be turned on in the middle of a series of calls.
    thinking: thinking?.type === 'enabled' && beganWithoutThinking(turns) ? undefined : thinking,
  };
}

function beganWithoutThinking(turns: Turn[]): boolean {
  const asked = turns.findLastIndex(({ role, content }) => role === 'user' && content[0]?.type !== 'tool_result');
  const opening = turns[asked + 1]?.content[0];
  return opening !== undefined && !isThought(opening);
}

function wireTool({ name, description, parameters }: ChatFunction): Anthropic.Tool {
  return { name, description, input_schema: { ...providerSchema(parameters, 'anthropic'), type: 'object' } };
}

/**
 * Marks the end of this request, for the next one to read, and the end of the one before: a mark looks back only 20
 * blocks for an earlier entry, and a batch of calls can be longer.
 */
function withCacheMarks(turns: Turn[]): Turn[] {
  const marked = turns.filter(({ role }) => role === 'user').slice(-2);
  return turns.map((turn) =>
    marked.includes(turn) ? { ...turn, content: turn.content.with(-1, { ...turn.content.at(-1)!, ...CACHED }) } : turn,
  );
}
