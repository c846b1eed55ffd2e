import type { ChatCompletionCreateParamsStreaming, ChatCompletionTool } from 'openai/resources/chat/completions';
import type { ModelSettings } from '../../../platform/index.js';
import type { ChatFunction, ChatRequest } from '../../chat.js';
import { namedFormat } from '../../output-format.js';
import { providerSchema } from '../../provider-schema.js';
import { wireMessages } from './wire-messages.js';

/** A setting that is not set stays undefined, and so is left out of the JSON. */
export async function requestBody(
  request: ChatRequest,
  settings: ModelSettings,
): Promise<ChatCompletionCreateParamsStreaming> {
  return {
    model: settings.model,
    temperature: settings.temperature,
    top_p: settings.topP,
    max_tokens: settings.maxTokens,
    max_completion_tokens: settings.maxCompletionTokens,
    reasoning_effort: settings.reasoningEffort,
    stream_options: settings.streamUsage === false ? undefined : { include_usage: true },
    ...settings.extraBody,
    ...(request.functions.length > 0
      ? { tools: request.functions.map(wireTool) }
      : { tool_choice: undefined, parallel_tool_calls: undefined }),
    ...(request.outputSchema && {
      response_format: { type: 'json_schema', json_schema: namedFormat(request.outputSchema) },
    }),
    stream: true,
    messages: await wireMessages(request, settings),
  };
}

function wireTool({ name, description, parameters }: ChatFunction): ChatCompletionTool {
  return { type: 'function', function: { name, description, parameters: providerSchema(parameters) } };
}
