import type { IncomingHttpHeaders } from 'node:http';
import { type Draft, type Route, signatureOf } from './route.js';
import type { BodyMessage, ChatBody, ContentPart } from './wire.js';

interface Block {
  type: string;
  text?: string;
  source?: { url?: string; media_type?: string; data?: string };
  id?: string;
  name?: string;
  input?: unknown;
  tool_use_id?: string;
  content?: Content;
  thinking?: string;
  signature?: string;
  cache_control?: unknown;
}

type Content = string | Block[];

interface MessagesBody {
  model: string;
  max_tokens?: number;
  system?: Content;
  messages: { role: string; content: Content }[];
  tools?: { name: string; description?: string; input_schema?: Record<string, unknown> }[];
  thinking?: { type: string };
  [field: string]: unknown;
}

const FOREIGN_FIELDS = ['stream_options', 'max_completion_tokens', 'reasoning_effort', 'parallel_tool_calls'];
const ERROR_TYPES: Record<number, string> = {
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

/** Anthropic's Messages, as the models serve it that tie a thinking block to all that came before it. */
export class MessagesRoute implements Route {
  readonly api = 'anthropic';
  readonly wording = {
    noSuchModel: (model: string) => `model: ${model}`,
    overflow: (tokens: number, window: number) => `prompt is too long: ${tokens} tokens > ${window} maximum`,
  };

  constructor(readonly sent: MessagesBody) {}

  fault(headers: IncomingHttpHeaders): string | undefined {
    const { sent } = this;
    if (!headers['anthropic-version']) return 'anthropic-version: the header is required.';
    if (!sent.max_tokens) return 'max_tokens: the field is required.';
    const foreign = FOREIGN_FIELDS.find((field) => field in sent);
    if (foreign) return `${foreign}: extra inputs are not permitted.`;
    if (sent.tools?.some((tool) => tool.input_schema?.type !== 'object'))
      return 'tools: input_schema must be an object.';
    const blocks = [sent.system ?? [], ...sent.messages.map(({ content }) => content)].flatMap(blocksOf);
    if (blocks.filter((block) => block.cache_control).length > 4) return 'At most 4 blocks may have cache_control.';

    for (const [at, { role, content }] of sent.messages.entries()) {
      const fault = this.faultInTurn(role, blocksOf(content), at);
      if (fault) return `messages.${at}: ${fault}`;
    }
    return this.faultInOpenTurn();
  }

  asChat(): ChatBody {
    const { system, messages: turns, tools, ...fields } = this.sent;
    const messages: BodyMessage[] = system ? [{ role: 'system', content: chatContent(blocksOf(system)) }] : [];
    for (const { role, content } of turns) {
      const ofType = (...types: string[]) => blocksOf(content).filter(({ type }) => types.includes(type));
      for (const { tool_use_id: id, content: result = '' } of ofType('tool_result')) {
        messages.push({ role: 'tool', tool_call_id: id, content: chatContent(blocksOf(result)) });
      }
      const said = ofType('text', 'image');
      const calls = ofType('tool_use').map(({ id = '', name = '', input }) => ({
        id,
        function: { name, arguments: JSON.stringify(input) },
      }));
      if (calls.length > 0) messages.push({ role, content: chatContent(said) || null, tool_calls: calls });
      else if (said.length > 0) messages.push({ role, content: chatContent(said) });
    }
    const functions = tools?.map(({ input_schema: parameters, ...tool }) => ({ function: { ...tool, parameters } }));
    return { ...fields, messages, ...(functions && { tools: functions }) };
  }

  *events({ reasoning, pieces, calls, ending, usage }: Draft): Iterable<object> {
    let index = -1;
    const start = (block: Block) => ({ type: 'content_block_start', index: ++index, content_block: block });
    const delta = (type: string, fields: object) => ({
      type: 'content_block_delta',
      index,
      delta: { type, ...fields },
    });
    const stop = () => ({ type: 'content_block_stop', index });

    const cached = usage.cachedInputTokens ?? 0;
    const input = { input_tokens: usage.inputTokens - cached, cache_read_input_tokens: cached, output_tokens: 1 };
    const message = { id: 'msg_scripted', type: 'message', role: 'assistant', model: this.sent.model, content: [] };
    yield { type: 'message_start', message: { ...message, usage: input } };
    if (reasoning) {
      yield start({ type: 'thinking', thinking: '', signature: '' });
      yield delta('thinking_delta', { thinking: reasoning });
      yield delta('signature_delta', { signature: this.sign(reasoning, this.sent.messages.length) });
      yield stop();
    }
    if (pieces.length > 0) {
      yield start({ type: 'text', text: '' });
      for (const piece of pieces) yield typeof piece === 'string' ? delta('text_delta', { text: piece }) : piece;
      if (ending) yield stop();
    }
    for (const { id, name, json } of calls) {
      yield start({ type: 'tool_use', id, name, input: {} });
      yield delta('input_json_delta', { partial_json: json });
      yield stop();
    }
    if (!ending) return;

    const reason = ending === 'length' ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn';
    const details = { thinking_tokens: usage.reasoningTokens ?? 0 };
    const output = { input_tokens: null, output_tokens: usage.outputTokens, output_tokens_details: details };
    yield { type: 'message_delta', delta: { stop_reason: reason }, usage: output };
    yield { type: 'message_stop' };
  }

  errorBody(status: number, message: string): object {
    const type = ERROR_TYPES[status] ?? (status < 500 ? 'invalid_request_error' : 'api_error');
    return { type: 'error', error: { type, message } };
  }

  private faultInTurn(role: string, blocks: Block[], at: number): string | undefined {
    if (role !== (at % 2 === 0 ? 'user' : 'assistant')) return 'the roles must alternate, from "user".';
    if (blocks.length === 0) return 'the content is empty.';
    for (const [index, { type, text, id, thinking, signature, cache_control }] of blocks.entries()) {
      if (type === 'text' && !text?.trim()) return 'a text block must hold more than white space.';
      if (type === 'tool_use' && !/^[\w-]+$/.test(id ?? '')) return `the id "${id}" has other than letters and digits.`;
      if (type === 'tool_use' && !this.sent.tools) return 'calls and results need "tools" in the request.';
      if (type === 'tool_result' && index > 0 && blocks[index - 1]!.type !== type) return 'results must come first.';
      if (type !== 'thinking') continue;
      if (cache_control || index === blocks.length - 1) return 'a thinking block cannot be marked, or come last.';
      if (index > 0 || signature !== this.sign(thinking, at)) return 'invalid signature in a thinking block.';
    }
    return undefined;
  }

  private faultInOpenTurn(): string | undefined {
    const types = this.sent.messages.map(({ role, content }) => [role, blocksOf(content)[0]?.type]);
    const opening = types[types.findLastIndex(([role, type]) => role === 'user' && type !== 'tool_result') + 1];
    if (this.sent.thinking?.type !== 'enabled' || !opening || opening[1] === 'thinking') return undefined;
    return 'When thinking is enabled, a series of calls must begin with a thinking block.';
  }

  private sign(thinking: string | undefined, turn: number): string {
    const { model, system, tools, messages } = this.sent;
    const withoutMarks = (key: string, value: unknown) => (key === 'cache_control' ? undefined : value);
    return signatureOf(model, thinking, JSON.stringify([system, tools, messages.slice(0, turn)], withoutMarks));
  }
}

function blocksOf(content: Content): Block[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content;
}

function chatContent(blocks: Block[]): string | ContentPart[] {
  if (blocks.every(({ source }) => !source)) return blocks.map(({ text }) => text).join('\n\n');
  return blocks.map(({ text = '', source }): ContentPart => {
    if (!source) return { type: 'text', text };
    return { type: 'image_url', image_url: { url: source.url ?? `data:${source.media_type};base64,${source.data}` } };
  });
}
