import type { IncomingHttpHeaders } from 'node:http';
import type { Refusal, Route } from './route.js';
import { faultInSchema } from './schema-refusal.js';
import { type BodyMessage, type ChatBody, tokensIn } from './wire.js';

export interface ScriptedModelOptions {
  /** The only key that it accepts. By default any, or none. */
  apiKey?: string;
  /** The only model names that it accepts. By default any. */
  models?: string[];
  /** It refuses a request of more tokens than this, at four bytes to a token. */
  contextTokens?: number;
}

const FUNCTION_NAME = /^[\w-]{1,64}$/;

/** What the strictest of the real providers would say to this request, if it would not answer it. */
export function refusalOf(headers: IncomingHttpHeaders, route: Route, options: ScriptedModelOptions): Refusal | null {
  const key = headers['api-key'] ?? headers['x-api-key'] ?? headers.authorization?.replace(/^Bearer /, '');
  if (options.apiKey !== undefined && key !== options.apiKey) {
    return { status: 401, code: 'invalid_api_key', message: `Incorrect API key provided: ${String(key)}.` };
  }
  const model = String(route.sent.model);
  if (options.models && !options.models.includes(model)) {
    return { status: 404, code: 'model_not_found', message: route.wording.noSuchModel(model) };
  }
  const fault = route.fault(headers) ?? faultOnAnyApi(route.asChat(), route.api);
  if (typeof fault === 'string') return { status: 400, code: 'invalid_request_error', message: fault };
  if (fault) return fault;

  const [tokens, window] = [tokensIn(route.asChat()), options.contextTokens ?? Infinity];
  if (tokens <= window) return null;
  return { status: 400, code: 'context_length_exceeded', message: route.wording.overflow(tokens, window) };
}

function faultOnAnyApi(body: ChatBody, api: string): string | undefined {
  return faultInRequest(body) ?? faultInTools(body, api) ?? faultInCalls(body.messages);
}

function faultInRequest(body: ChatBody): string | undefined {
  if (!body.model) return 'A model is required.';
  if (body.stream !== true) return 'This server only streams.';
  if (!body.messages.some(({ role }) => role === 'user')) return 'A user message is required.';
  if (body.messages.at(-1)?.role === 'assistant') return 'The last message must be from the user or a tool.';
  return undefined;
}

function faultInTools({ tools }: ChatBody, api: string): string | undefined {
  if (tools?.length === 0) return '"tools" must not be empty.';
  const names = new Set<string>();
  for (const { name, parameters } of tools?.map((tool) => tool.function) ?? []) {
    if (!FUNCTION_NAME.test(name)) return `The function name "${name}" does not match ${FUNCTION_NAME.source}.`;
    if (names.has(name)) return `The function "${name}" is declared twice.`;
    const fault = faultInSchema(parameters, api);
    if (fault) return `Invalid schema for function "${name}": ${fault}`;
    names.add(name);
  }
  return undefined;
}

function faultInCalls(messages: BodyMessage[]): string | undefined {
  const seen = new Set<string>();
  const open = new Set<string>();
  const unanswered = () => `The calls ${[...open].join(', ')} are not followed by their results.`;
  for (const { role, tool_calls: calls = [], tool_call_id: answered = '' } of messages) {
    if (role === 'tool') {
      if (!open.delete(answered)) return `The result for "${answered}" does not follow its call.`;
      continue;
    }
    if (open.size > 0) return unanswered();
    for (const { id, function: called } of calls) {
      if (!id || id.length > 40) return `The call id "${id}" must have 1 to 40 characters.`;
      if (seen.has(id)) return `The call id "${id}" is used twice.`;
      if (!FUNCTION_NAME.test(called.name)) return `The called name "${called.name}" is not a function name.`;
      if (!isJsonObject(called.arguments)) return `The arguments of "${id}" are not a JSON object.`;
      seen.add(id);
      open.add(id);
    }
  }
  return open.size > 0 ? unanswered() : undefined;
}

function isJsonObject(json: string): boolean {
  try {
    JSON.parse(json);
    return json.trimStart().startsWith('{');
  } catch {
    return false;
  }
}
