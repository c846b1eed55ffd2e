import { randomBytes } from 'node:crypto';
import { type Draft, type Refusal, type Route, signatureOf } from './route.js';
import type { BodyMessage, ChatBody, ContentPart } from './wire.js';

type Content = string | { type: string; text?: string; image_url?: string }[];

interface Item {
  type?: string;
  id?: string;
  role?: string;
  content?: Content;
  summary?: unknown[];
  encrypted_content?: string;
  call_id?: string;
  name?: string;
  arguments?: string;
  output?: Content;
}

interface ResponsesBody {
  model: string;
  instructions?: string;
  input?: string | Item[];
  tools?: { name: string; description?: string; parameters?: Record<string, unknown>; strict?: boolean }[];
  max_output_tokens?: number;
  [field: string]: unknown;
}

const CHAT_FIELDS = ['messages', 'max_tokens', 'max_completion_tokens', 'reasoning_effort', 'response_format'];
/** An item's id ends in that of the reasoning before it, which is how a server with no state knows their order. */
const AFTER_REASONING = /^(?:msg|fc)_\w+_(rs_\w+)$/;

/** OpenAI's Responses, for a client that has the server store nothing. */
export class ResponsesRoute implements Route {
  readonly api = 'responses';
  readonly wording = {
    noSuchModel: (model: string) => `The requested model '${model}' does not exist.`,
    overflow: () => 'Your input exceeds the context window of this model.',
  };
  private readonly items: Item[];

  constructor(readonly sent: ResponsesBody) {
    const { input = [] } = sent;
    this.items = typeof input === 'string' ? [{ role: 'user', content: input }] : input;
  }

  fault(): string | Refusal | undefined {
    const { sent } = this;
    const unknown = CHAT_FIELDS.find((field) => field in sent);
    if (unknown) return `Unknown parameter: '${unknown}'.`;
    if ((sent.max_output_tokens ?? 16) < 16) return "'max_output_tokens' must be 16 or more.";
    for (const { name, strict = true, parameters } of sent.tools ?? []) {
      if (!name) return "A tool needs a 'name' of its own, not a nested 'function'.";
      if (strict && !isStrict(parameters)) return `The strict schema of '${name}' must require all and allow no more.`;
    }
    return this.items.map((item, at) => this.faultIn(item, at)).find(Boolean);
  }

  asChat(): ChatBody {
    const { instructions, input: _input, tools, ...fields } = this.sent;
    const messages: BodyMessage[] = instructions ? [{ role: 'system', content: instructions }] : [];
    for (const { type, role, content, call_id: id = '', name = '', arguments: json = '', output } of this.items) {
      if (role) messages.push({ role, content: chatContent(content) });
      if (type === 'function_call_output')
        messages.push({ role: 'tool', tool_call_id: id, content: chatContent(output) });
      if (type !== 'function_call') continue;
      if (messages.at(-1)?.role !== 'assistant') messages.push({ role: 'assistant', content: null });
      (messages.at(-1)!.tool_calls ??= []).push({ id, function: { name, arguments: json } });
    }
    return { ...fields, messages, ...(tools && { tools: tools.map((tool) => ({ function: tool })) }) };
  }

  *events(reply: Draft): Iterable<object> {
    const response = { id: `resp_${randomId()}`, object: 'response', model: this.sent.model };
    const output: Item[] = [];
    let sequence = 0;
    const event = (type: string, fields: object) => ({
      type: `response.${type}`,
      sequence_number: sequence++,
      ...fields,
    });
    const added = (item: Item) => event('output_item.added', { output_index: output.length, item });
    const done = (item: Item) => event('output_item.done', { output_index: output.push(item) - 1, item });
    const delta = (type: string, id: string, piece: string) =>
      event(`${type}.delta`, { item_id: id, output_index: output.length, content_index: 0, delta: piece });
    const idOf = (kind: string) => [kind, randomId(), ...(reply.reasoning ? [output[0]!.id] : [])].join('_');

    yield event('created', { response: { ...response, status: 'in_progress', output: [] } });
    if (reply.reasoning) {
      const item = { type: 'reasoning', id: `rs_${randomId()}`, summary: [] };
      yield added({ ...item, encrypted_content: 'partial' });
      yield done({ ...item, encrypted_content: signatureOf(this.sent.model, item.id) });
    }
    if (reply.pieces.length > 0) {
      const item = { type: 'message', id: idOf('msg'), role: 'assistant' };
      yield added({ ...item, content: [] });
      for (const piece of reply.pieces) yield typeof piece === 'string' ? delta('output_text', item.id, piece) : piece;
      if (reply.ending) yield done({ ...item, content: [{ type: 'output_text', text: reply.text }] });
    }
    for (const { id, name, json } of reply.calls) {
      const item = { type: 'function_call', id: idOf('fc'), call_id: id, name };
      yield added({ ...item, arguments: '' });
      yield delta('function_call_arguments', item.id, json);
      yield done({ ...item, arguments: json });
    }
    if (!reply.ending) return;

    const status = reply.ending === 'length' ? 'incomplete' : 'completed';
    const details = reply.ending === 'length' ? { reason: 'max_output_tokens' } : null;
    yield event(status, {
      response: { ...response, status, incomplete_details: details, output, usage: usageOf(reply) },
    });
  }

  private faultIn({ type, id = '', role, content, summary, encrypted_content }: Item, at: number) {
    if (type === 'item_reference' || (type === 'reasoning' && !encrypted_content)) {
      return { status: 404, message: `Item with id '${id}' not found. Items are not kept when 'store' is false.` };
    }
    if (type === 'reasoning') {
      if (!summary) return `input[${at}]: 'summary' is required.`;
      if (encrypted_content !== signatureOf(this.sent.model, id)) {
        return {
          status: 400,
          code: 'invalid_encrypted_content',
          message: `The content of '${id}' could not be verified.`,
        };
      }
      if (!this.items[at + 1]?.id?.endsWith(`_${id}`)) return `Item '${id}' came without its required following item.`;
    }
    const reasoning = AFTER_REASONING.exec(id)?.[1];
    if (reasoning && !this.items.some((item) => item.id === reasoning)) {
      return `Item '${id}' came without its required 'reasoning' item.`;
    }
    const allowed = role === 'assistant' ? /^(output_text|refusal)$/ : /^input_/;
    const wrong = Array.isArray(content) ? content.find((part) => !allowed.test(part.type)) : undefined;
    return wrong && `input[${at}]: a part cannot be '${wrong.type}' here.`;
  }
}

function randomId(): string {
  return randomBytes(8).toString('hex');
}

function isStrict({ properties = {}, required = [], additionalProperties }: Record<string, unknown> = {}): boolean {
  return additionalProperties === false && Object.keys(properties!).length === (required as string[]).length;
}

function chatContent(content: Content = ''): string | ContentPart[] {
  if (typeof content === 'string') return content;
  if (content.every((part) => !part.image_url)) return content.map((part) => part.text).join('\n\n');
  return content.map(({ text = '', image_url: url }) =>
    url ? { type: 'image_url', image_url: { url } } : { type: 'text', text },
  );
}

function usageOf({ usage }: Draft): object {
  return {
    input_tokens: usage.inputTokens,
    input_tokens_details: { cached_tokens: usage.cachedInputTokens ?? 0 },
    output_tokens: usage.outputTokens,
    output_tokens_details: { reasoning_tokens: usage.reasoningTokens ?? 0 },
    total_tokens: usage.inputTokens + usage.outputTokens,
  };
}
