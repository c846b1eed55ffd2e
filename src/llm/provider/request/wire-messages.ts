import type {
  ChatCompletionAssistantMessageParam,
  ChatCompletionContentPart,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import type { ModelSettings } from '../../../platform/index.js';
import type { ChatCall, ChatImage, ChatRequest } from '../../chat.js';
import { ownReplay, type ProviderReplay } from '../replay.js';
import { CallIds } from './call-ids.js';
import { joinNeighbours, paragraphs } from './join-neighbours.js';

export async function wireMessages(
  { system, messages }: ChatRequest,
  settings: ModelSettings,
  author: string,
): Promise<ChatCompletionMessageParam[]> {
  const ids = new CallIds();
  const wire: ChatCompletionMessageParam[] = system ? [{ role: 'system', content: system }] : [];
  for (const message of joinNeighbours(messages)) {
    if (message.role === 'user') {
      const { text, images } = message;
      wire.push({ role: 'user', content: images?.length ? await withImages(text, images, settings) : text });
    } else if (message.role === 'assistant') {
      const replay = ownReplay(message.replay, author);
      wire.push({
        role: 'assistant',
        content: /\S/.test(message.text) ? message.text : null,
        tool_calls: message.calls?.length ? wireCalls(message.calls, replay, ids) : undefined,
        ...(settings.requiresReasoning && { reasoning_content: '' }),
        ...replay?.thoughts,
      });
    } else {
      wire.push({ role: 'tool', tool_call_id: ids.of(message.callId), content: message.text || 'null' });
    }
  }
  return wire;
}

function wireCalls(
  calls: ChatCall[],
  replay: ProviderReplay | undefined,
  ids: CallIds,
): ChatCompletionAssistantMessageParam['tool_calls'] {
  // Matched by name, because a later turn's context leaves out the control functions that were called beside them.
  const unmatched = [...(replay?.calls ?? [])];
  return calls.map(({ id, name, args }) => {
    const at = unmatched.findIndex((call) => call.name === name);
    const [replayed] = at < 0 ? [] : unmatched.splice(at, 1);
    return {
      id: ids.assign(id, replayed?.id),
      type: 'function',
      // A model can make up a name that its own provider refuses to read back.
      function: { name: name.replace(/[^\w-]/g, '_').slice(0, 64) || '_', arguments: JSON.stringify(args ?? {}) },
      extra_content: replayed?.extra_content,
    };
  });
}

async function withImages(
  text: string,
  images: ChatImage[],
  { images: mode = 'data' }: ModelSettings,
): Promise<string | ChatCompletionContentPart[]> {
  if (mode === 'none') return paragraphs(`[Images attached: ${images.length}. You cannot see them.]`, text);
  const urls = await Promise.all(images.map((image) => (mode === 'url' ? image.signedUrl() : dataUrl(image))));
  const parts = urls.map((url): ChatCompletionContentPart => ({ type: 'image_url', image_url: { url } }));
  return text ? [{ type: 'text', text }, ...parts] : parts;
}

async function dataUrl(image: ChatImage): Promise<string> {
  return `data:${image.mimeType};base64,${(await image.bytes()).toString('base64')}`;
}
