// streamText, with a row in Postgres for each message. For the faults it also keeps its streams in Redis, as its guide does.
import { createOpenAI } from '@ai-sdk/openai';
import { isStepCount, type ModelMessage, streamText, tool } from 'ai';
import pg from 'pg';
import { createResumableStreamContext } from 'resumable-stream';
import { z } from 'zod';
import { bookTable, INSTRUCTIONS, MODEL, OUTSIDE_URL, TOOL } from '../workload.ts';
import { POOL_SIZE, serve, type Thread } from './thin-server.ts';

const model = createOpenAI().chat(MODEL);
const booking = tool({
  description: TOOL.description,
  inputSchema: z.object({ reference: z.string() }),
  execute: bookTable,
});
const streams = OUTSIDE_URL ? createResumableStreamContext({ waitUntil: null }) : undefined;

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: POOL_SIZE });
await pool.query(
  'CREATE TABLE IF NOT EXISTS message (thread text, id bigserial, body json NOT NULL, PRIMARY KEY (thread, id))',
);

async function load({ threadId }: Thread): Promise<ModelMessage[]> {
  const { rows } = await pool.query<{ body: ModelMessage }>('SELECT body FROM message WHERE thread = $1 ORDER BY id', [
    threadId,
  ]);
  return rows.map(({ body }) => body);
}

async function save({ threadId }: Thread, messages: ModelMessage[]): Promise<void> {
  await pool.query('INSERT INTO message (thread, body) SELECT $1, json_array_elements($2)', [
    threadId,
    JSON.stringify(messages),
  ]);
}

async function answer(thread: Thread, messages: ModelMessage[], saving?: Promise<void>): Promise<string | undefined> {
  const result = streamText({
    model,
    instructions: INSTRUCTIONS,
    messages,
    tools: { [TOOL.name]: booking },
    toolApproval: { [TOOL.name]: 'user-approval' },
    stopWhen: isStepCount(5),
  });
  const kept = await streams?.createNewResumableStream(thread.threadId, () => result.textStream);
  void kept?.pipeTo(new WritableStream());
  let approvalId: string | undefined;
  for await (const part of result.stream) {
    if (part.type === 'text-delta') thread.onText(part.text);
    else if (part.type === 'tool-approval-request') ({ approvalId } = part);
    else if (part.type === 'error') throw part.error;
  }
  await saving;
  await save(thread, await result.responseMessages);
  return approvalId;
}

/** As in the guide, the new message is saved while the model is asked. */
async function add(thread: Thread, message: ModelMessage): Promise<string | undefined> {
  const earlier = await load(thread);
  return answer(thread, [...earlier, message], save(thread, [message]));
}

serve({
  send: (thread, content) => add(thread, { role: 'user', content }),
  approve: (thread, approvalId) =>
    add(thread, { role: 'tool', content: [{ type: 'tool-approval-response', approvalId, approved: true }] }),
  // Where the stream's process does not answer, a client can only have the turn made again.
  async recover(thread) {
    const stream = await streams?.resumeExistingStream(thread.threadId).catch(() => undefined);
    if (stream) return stream.pipeTo(new WritableStream({ write: thread.onText }));
    const messages = await load(thread);
    const last = messages.at(-1);
    if (last?.role !== 'assistant' || typeof last.content === 'string') return answer(thread, messages);
    return thread.onText(last.content.map((part) => (part.type === 'text' ? part.text : '')).join(''));
  },
});
