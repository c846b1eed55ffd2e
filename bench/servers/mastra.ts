// One agent with message history in Postgres. Titles, working memory, semantic recall and observability are off.
import { Mastra } from '@mastra/core';
import { Agent } from '@mastra/core/agent';
import { createTool } from '@mastra/core/tools';
import { Memory } from '@mastra/memory';
import { PostgresStore } from '@mastra/pg';
import { z } from 'zod';
import { bookTable, INSTRUCTIONS, MODEL, TOOL } from '../workload.ts';
import { POOL_SIZE, serve, type Thread } from './thin-server.ts';

const { DATABASE_URL = '', OPENAI_BASE_URL, OPENAI_API_KEY } = process.env;

const booking = createTool({
  id: TOOL.name,
  description: TOOL.description,
  inputSchema: z.object({ reference: z.string() }),
  requireApproval: true,
  execute: async (input) => bookTable(input),
});

const assistant = new Agent({
  id: 'assistant',
  name: 'Assistant',
  instructions: INSTRUCTIONS,
  model: { id: `local/${MODEL}`, url: OPENAI_BASE_URL, apiKey: OPENAI_API_KEY },
  tools: { [TOOL.name]: booking },
  // By default it would send only the last 10.
  memory: new Memory({ options: { lastMessages: 1000, generateTitle: false } }),
});

const storage = new PostgresStore({ id: 'postgres', connectionString: DATABASE_URL, max: POOL_SIZE });
await storage.init();
const agent = new Mastra({ agents: { assistant }, storage }).getAgent('assistant');

async function relay({ onText }: Thread, output: Awaited<ReturnType<typeof agent.approveToolCall>>) {
  let paused = false;
  for await (const chunk of output.fullStream) {
    if (chunk.type === 'text-delta') onText(chunk.payload.text);
    else if (chunk.type === 'tool-call-approval') paused = true;
    else if (chunk.type === 'error') throw chunk.payload.error;
  }
  return paused ? output.runId : undefined;
}

serve({
  async send(thread, text) {
    return relay(thread, await agent.stream(text, { memory: { thread: thread.threadId, resource: thread.userId } }));
  },
  approve: async (thread, runId) => relay(thread, await agent.approveToolCall({ runId })),
});
