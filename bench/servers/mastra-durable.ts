// As Mastra's guide to durable agents has it for several processes: crash recovery on, a shared bus, and streams kept in Redis.
import { Mastra } from '@mastra/core';
import { createDurableAgent } from '@mastra/core/agent/durable';
import { UnixSocketPubSub } from '@mastra/core/events';
import { RedisServerCache } from '@mastra/redis';
import { Redis } from 'ioredis';
import { assistant, memoryOf, relay, storage } from './mastra-agent.ts';
import { serve, type Thread } from './thin-server.ts';

const { REDIS_URL: url = '' } = process.env;
const RECOVER_EVERY_MS = 5000;

const agent = createDurableAgent({ agent: assistant, cache: new RedisServerCache({ client: new Redis(url) }) });
const pubsub = new UnixSocketPubSub('events.sock');
// The first process to use the bus becomes its broker.
await pubsub.subscribe('start', () => undefined);
const mastra = new Mastra({ agents: { agent }, storage, pubsub, recovery: { durableAgents: 'auto' } });
setInterval(() => void mastra.recoverAllDurableAgents().catch(console.error), RECOVER_EVERY_MS);

/** A thread here has one run, under the thread's id. */
async function follow(thread: Thread, begun: Promise<{ output: Parameters<typeof relay>[1] }>) {
  return (await relay(thread, (await begun).output)) ? thread.threadId : undefined;
}

serve({
  send: (thread, text) =>
    follow(thread, agent.stream(text, { runId: thread.threadId, memory: memoryOf(thread), closeOnSuspend: true })),
  approve: (thread, runId) => follow(thread, agent.resume(runId, { approved: true })),
  recover: (thread) => follow(thread, agent.observe(thread.threadId)),
});
