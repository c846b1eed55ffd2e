export type ContentPart = { type: 'text'; text: string } | { type: 'image_url'; image_url: { url: string } };

export interface BodyMessage {
  role: string;
  content?: string | ContentPart[] | null;
  tool_calls?: { id: string; function: { name: string; arguments: string }; [field: string]: unknown }[];
  tool_call_id?: string;
  [field: string]: unknown;
}

/** A chat completions request. */
export interface ChatBody {
  model: string;
  messages: BodyMessage[];
  tools?: { function: { name: string; description?: string; parameters?: Record<string, unknown> } }[];
  stream?: boolean;
  stream_options?: { include_usage?: boolean };
  [field: string]: unknown;
}

export function textOf({ content }: BodyMessage): string {
  if (!Array.isArray(content)) return content ?? '';
  return content.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n\n');
}

export function imagesOf({ content }: BodyMessage): string[] {
  if (!Array.isArray(content)) return [];
  return content.flatMap((part) => (part.type === 'image_url' ? [part.image_url.url] : []));
}

const IMAGE_TOKENS = 765;

/** This server's tokenizer: four bytes to a token, and four tokens around each message. */
export function tokensIn(body: ChatBody): number {
  let tokens = tokensOf(JSON.stringify(body.tools ?? ''));
  for (const message of body.messages) {
    tokens += 4 + tokensOf(textOf(message)) + imagesOf(message).length * IMAGE_TOKENS;
    for (const call of message.tool_calls ?? []) tokens += tokensOf(call.function.name + call.function.arguments);
  }
  return tokens;
}

export function tokensOf(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}
