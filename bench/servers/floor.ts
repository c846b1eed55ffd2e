// The openai SDK and a Map: what a turn costs when nothing is stored.
import OpenAI from 'openai';
import { bookTable, INSTRUCTIONS, MODEL, TOOL } from '../workload.ts';
import { serve, type Thread } from './thin-server.ts';

const client = new OpenAI();
const threads = new Map<string, OpenAI.ChatCompletionMessageParam[]>();
const parameters = { type: 'object', properties: { reference: { type: 'string' } }, required: ['reference'] };

async function reply({ threadId, onText }: Thread, message: OpenAI.ChatCompletionMessageParam) {
  const messages = threads.get(threadId) ?? [{ role: 'system', content: INSTRUCTIONS }];
  threads.set(threadId, messages);
  messages.push(message);
  const tools = [{ type: 'function' as const, function: { ...TOOL, parameters } }];
  const pieces: string[] = [];
  let call: OpenAI.ChatCompletionMessageFunctionToolCall | undefined;
  for await (const chunk of await client.chat.completions.create({ model: MODEL, messages, tools, stream: true })) {
    const { content, tool_calls } = chunk.choices[0]?.delta ?? {};
    if (content) {
      pieces.push(content);
      onText(content);
    }
    // The scripted model sends a call in one piece.
    call ??= tool_calls?.[0] as typeof call;
  }
  messages.push({ role: 'assistant', content: pieces.join(''), ...(call && { tool_calls: [call] }) });
  return call && JSON.stringify(call);
}

serve({
  send: (thread, content) => reply(thread, { role: 'user', content }),
  async approve(thread, interruptId) {
    const call = JSON.parse(interruptId) as OpenAI.ChatCompletionMessageFunctionToolCall;
    const result = await bookTable(JSON.parse(call.function.arguments) as { reference: string });
    return reply(thread, { role: 'tool', tool_call_id: call.id, content: JSON.stringify(result) });
  },
});
