import type {
  EasyInputMessage,
  ResponseInputImage,
  ResponseInputItem,
  ResponseInputText,
  ResponseReasoningItem,
} from 'openai/resources/responses/responses';
import type { ModelSettings } from '../../../platform/index.js';
import type { ChatImage, ChatMessage } from '../../chat.js';
import { CallIds, sendableName } from '../request/call-ids.js';
import { imageUrl } from '../request/image-url.js';
import { layOut, type Placed } from '../request/lay-out.js';

export async function inputItems(messages: ChatMessage[], settings: ModelSettings): Promise<ResponseInputItem[]> {
  const ids = new CallIds();
  const items: ResponseInputItem[] = [];
  for (const message of messages) {
    if (message.role === 'assistant') {
      items.push(...assistantItems(layOut(message), ids));
    } else if (message.role === 'user') {
      items.push({ type: 'message', role: 'user', content: await contentOf(message, settings) });
    } else {
      const output = await contentOf(message, settings);
      items.push({ type: 'function_call_output', call_id: ids.of(message.callId), output });
    }
  }
  return items;
}

/** Reasoning is refused without the item that followed it, and an item's id without its reasoning: all go, or none. */
function assistantItems(parts: Placed[], ids: CallIds): ResponseInputItem[] {
  const followers = parts.flatMap((part, at) => (part.type === 'thought' ? [parts[at + 1]] : []));
  const withReasoning = followers.length > 0 && followers.every((next) => next && next.type !== 'gap');

  return parts.flatMap((part): ResponseInputItem[] => {
    if (part.type === 'gap') return [];
    if (part.type === 'thought') return withReasoning ? [part.item as ResponseReasoningItem] : [];
    const id = withReasoning ? part.itemId : undefined;
    if (part.type === 'text')
      return [assistantText(part.text.replace(/^\n\n/, ''), id, part.phase as EasyInputMessage['phase'])];
    return [
      {
        type: 'function_call',
        id,
        call_id: ids.assign(part.call.id, part.id),
        name: sendableName(part.call.name),
        arguments: JSON.stringify(part.call.args ?? {}),
      },
    ];
  });
}

function assistantText(text: string, id: string | undefined, phase: EasyInputMessage['phase']): ResponseInputItem {
  if (!id) return { type: 'message', role: 'assistant', phase, content: text };
  const content = [{ type: 'output_text' as const, text, annotations: [] }];
  return { type: 'message', role: 'assistant', phase, id, status: 'completed', content };
}

async function contentOf(
  { text, images }: { text: string; images?: ChatImage[] },
  settings: ModelSettings,
): Promise<string | (ResponseInputText | ResponseInputImage)[]> {
  if (!images?.length) return text;
  const urls = await Promise.all(images.map((image) => imageUrl(image, settings)));
  const parts = urls.map((url): ResponseInputImage => ({ type: 'input_image', image_url: url, detail: 'auto' }));
  return text ? [{ type: 'input_text', text }, ...parts] : parts;
}
