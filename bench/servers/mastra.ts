import { Mastra } from '@mastra/core';
import { assistant, memoryOf, relay, storage } from './mastra-agent.ts';
import { serve } from './thin-server.ts';

const agent = new Mastra({ agents: { assistant }, storage }).getAgent('assistant');

serve({
  async send(thread, text) {
    const output = await agent.stream(text, { memory: memoryOf(thread) });
    return (await relay(thread, output)) ? output.runId : undefined;
  },
  approve: async (thread, runId) => ((await relay(thread, await agent.approveToolCall({ runId }))) ? runId : undefined),
});
