import type {
  ChatCompletionAssistantMessageParam,
  ChatCompletionContentPart,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import type { ModelSettings } from '../../../platform/index.js';
import type { ChatCall, ChatImage, ChatRequest } from '../../chat.js';
import { type ReplayedCall, replayOf } from '../provider-state.js';
import { CallIds, sendableName } from '../request/call-ids.js';
import { imageUrl } from '../request/image-url.js';

export async function wireMessages(
  { system, messages }: ChatRequest,
  settings: ModelSettings,
): Promise<ChatCompletionMessageParam[]> {
  const ids = new CallIds();
  const wire: ChatCompletionMessageParam[] = system ? [{ role: 'system', content: system }] : [];
  for (const message of messages) {
    if (message.role === 'user') {
      const { text, images } = message;
      wire.push({ role: 'user', content: images?.length ? await withImages(text, images, settings) : text });
    } else if (message.role === 'assistant') {
      const replay = replayOf(message);
      wire.push({
        role: 'assistant',
        content: /\S/.test(message.text) ? message.text : null,
        tool_calls: message.calls?.length ? wireCalls(message.calls, replay?.calls ?? [], ids) : undefined,
        ...(settings.requiresReasoning && { reasoning_content: '' }),
        ...replay?.thoughts,
      });
    } else {
      wire.push({ role: 'tool', tool_call_id: ids.of(message.callId), content: message.text });
    }
  }
  return wire;
}

function wireCalls(
  calls: ChatCall[],
  made: ReplayedCall[],
  ids: CallIds,
): ChatCompletionAssistantMessageParam['tool_calls'] {
  // Matched by name, because a later turn's context leaves out the control functions that were called beside them.
  const unmatched = [...made];
  return calls.map(({ id, name, args }) => {
    const at = unmatched.findIndex((call) => call.name === name);
    const [replayed] = at < 0 ? [] : unmatched.splice(at, 1);
    return {
      id: ids.assign(id, replayed?.id),
      type: 'function',
      function: { name: sendableName(name), arguments: JSON.stringify(args ?? {}) },
      extra_content: replayed?.extra_content,
    };
  });
}

async function withImages(
  text: string,
  images: ChatImage[],
  settings: ModelSettings,
): Promise<ChatCompletionContentPart[]> {
  const urls = await Promise.all(images.map((image) => imageUrl(image, settings)));
  const parts = urls.map((url): ChatCompletionContentPart => ({ type: 'image_url', image_url: { url } }));
  return text ? [{ type: 'text', text }, ...parts] : parts;
}
