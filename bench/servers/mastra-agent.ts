// One agent with message history in Postgres. Titles, working memory, semantic recall and observability are off.
import { Agent } from '@mastra/core/agent';
import { createTool } from '@mastra/core/tools';
import { Memory } from '@mastra/memory';
import { PostgresStore } from '@mastra/pg';
import { z } from 'zod';
import { bookTable, INSTRUCTIONS, MODEL, TOOL } from '../workload.ts';
import { POOL_SIZE, type Thread } from './thin-server.ts';

const { DATABASE_URL = '', OPENAI_BASE_URL, OPENAI_API_KEY } = process.env;

const booking = createTool({
  id: TOOL.name,
  description: TOOL.description,
  inputSchema: z.object({ reference: z.string() }),
  requireApproval: true,
  execute: (input) => bookTable(input),
});

export const assistant = new Agent({
  id: 'assistant',
  name: 'Assistant',
  instructions: INSTRUCTIONS,
  model: { id: `local/${MODEL}`, url: OPENAI_BASE_URL, apiKey: OPENAI_API_KEY },
  tools: { [TOOL.name]: booking },
  // By default it would send only the last 10.
  memory: new Memory({ options: { lastMessages: 1000, generateTitle: false } }),
});

export const storage = new PostgresStore({ id: 'postgres', connectionString: DATABASE_URL, max: POOL_SIZE });
await storage.init();

export const memoryOf = ({ threadId, userId }: Thread) => ({ thread: threadId, resource: userId });

/** True if the run has paused for an approval. */
export async function relay({ onText }: Thread, { fullStream }: Awaited<ReturnType<Agent['approveToolCall']>>) {
  let paused = false;
  for await (const chunk of fullStream) {
    if (chunk.type === 'text-delta') onText(chunk.payload.text);
    else if (chunk.type === 'tool-call-approval') paused = true;
    else if (chunk.type === 'error') throw chunk.payload.error;
  }
  return paused;
}
