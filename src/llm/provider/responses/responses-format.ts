import type { FunctionTool, ResponseCreateParamsStreaming } from 'openai/resources/responses/responses';
import type { ModelSettings } from '../../../platform/index.js';
import type { ChatFunction, ChatRequest } from '../../chat.js';
import { namedFormat } from '../../output-format.js';
import { providerSchema } from '../../provider-schema.js';
import { OpenAiClient } from '../openai-client.js';
import type { Exchange, StreamListener, WireFormat } from '../wire-format.js';
import { inputItems } from './input-items.js';
import { ResponseReader } from './response-reader.js';

const FEWEST_OUTPUT_TOKENS = 16;

/** OpenAI's Responses. Nothing is stored at the provider: each request holds the whole history. */
export class ResponsesFormat implements WireFormat {
  readonly imagesInResults = true;
  private readonly client: OpenAiClient;

  constructor(private readonly settings: ModelSettings) {
    this.client = new OpenAiClient(settings);
  }

  async prepare(request: ChatRequest, listener: StreamListener): Promise<Exchange> {
    const body = await requestBody(request, this.settings);
    return {
      send: (signal) => this.client.open(this.client.responses.create(body, { signal })),
      reader: new ResponseReader(listener, body.max_output_tokens ?? Infinity),
    };
  }
}

/** A setting that is not set stays undefined, and so is left out of the JSON. */
async function requestBody(request: ChatRequest, settings: ModelSettings): Promise<ResponseCreateParamsStreaming> {
  const { extraBody, reasoningEffort: effort } = settings;
  const maxTokens = settings.maxCompletionTokens ?? settings.maxTokens;
  return {
    model: settings.model,
    store: false,
    include: ['reasoning.encrypted_content'],
    temperature: settings.temperature,
    top_p: settings.topP,
    max_output_tokens: maxTokens && Math.max(maxTokens, FEWEST_OUTPUT_TOKENS),
    ...extraBody,
    ...(effort && { reasoning: { effort, ...(extraBody?.reasoning as object | undefined) } }),
    ...(request.functions.length > 0
      ? { tools: request.functions.map(wireTool) }
      : { tool_choice: undefined, parallel_tool_calls: undefined }),
    ...(request.outputSchema && {
      text: {
        ...(extraBody?.text as object | undefined),
        format: { type: 'json_schema', ...namedFormat(request.outputSchema) },
      },
    }),
    stream: true,
    instructions: request.system || undefined,
    input: await inputItems(request.messages, settings),
  };
}

/** Strict mode, which may be the default, refuses any schema with an optional property. */
function wireTool({ name, description, parameters }: ChatFunction): FunctionTool {
  return { type: 'function', name, description, parameters: providerSchema(parameters), strict: false };
}
