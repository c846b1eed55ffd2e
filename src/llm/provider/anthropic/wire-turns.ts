import type { Anthropic } from '@anthropic-ai/sdk';
import type { ModelSettings } from '../../../platform/index.js';
import type { ChatImage, ChatMessage } from '../../chat.js';
import { replayOf } from '../provider-state.js';
import { CallIds, sendableName } from '../request/call-ids.js';
import { layOut } from '../request/lay-out.js';
import type { AssistantMessage } from '../request/order-history.js';
import { isThought, type Prefix } from './prefix.js';

export interface Turn {
  role: 'user' | 'assistant';
  content: Anthropic.ContentBlockParam[];
}

/** Each turn is also added to `prefix`. */
export async function wireTurns(messages: ChatMessage[], prefix: Prefix, settings: ModelSettings): Promise<Turn[]> {
  const ids = new CallIds();
  const turns: Turn[] = [];
  let results: Anthropic.ToolResultBlockParam[] = [];
  const add = (turn: Turn) => {
    turns.push(turn);
    prefix.add(turn);
  };

  for (const [at, message] of messages.entries()) {
    if (message.role === 'assistant') {
      add({ role: 'assistant', content: assistantBlocks(message, ids, prefix) });
    } else if (message.role === 'user') {
      add({ role: 'user', content: await blocksOf(message, settings) });
    } else {
      const content = message.images?.length ? await blocksOf(message, settings) : message.text;
      results.push({ type: 'tool_result', tool_use_id: ids.of(message.callId), content });
      if (messages[at + 1]?.role === 'tool') continue;
      add({ role: 'user', content: results });
      results = [];
    }
  }
  return turns;
}

function assistantBlocks(message: AssistantMessage, ids: CallIds, prefix: Prefix): Anthropic.ContentBlockParam[] {
  const blocks = layOut(message).flatMap((part): Anthropic.ContentBlockParam[] => {
    if (part.type === 'gap') return [];
    if (part.type === 'thought') return [part.item as Anthropic.ContentBlockParam];
    if (part.type === 'text') return [{ type: 'text', text: part.text }];
    const { id, name, args } = part.call;
    return [{ type: 'tool_use', id: ids.assign(id, part.id), name: sendableName(name), input: args ?? {} }];
  });
  const isValid = prefix.beforeThoughtsOf(blocks) === replayOf(message)?.prefix && !isThought(blocks.at(-1)!);
  return isValid ? blocks : blocks.filter((block) => !isThought(block));
}

async function blocksOf(
  { text, images = [] }: { text: string; images?: ChatImage[] },
  settings: ModelSettings,
): Promise<(Anthropic.TextBlockParam | Anthropic.ImageBlockParam)[]> {
  const blocks = await Promise.all(images.map((image) => imageBlock(image, settings)));
  return /\S/.test(text) ? [...blocks, { type: 'text', text }] : blocks;
}

async function imageBlock(image: ChatImage, { images }: ModelSettings): Promise<Anthropic.ImageBlockParam> {
  if (images === 'url') return { type: 'image', source: { type: 'url', url: await image.signedUrl() } };
  const mediaType = image.mimeType as Anthropic.Base64ImageSource['media_type'];
  const data = (await image.bytes()).toString('base64');
  return { type: 'image', source: { type: 'base64', media_type: mediaType, data } };
}
