import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Child } from '../harness/child.ts';
import { fetchText } from '../harness/http.ts';
import type { Subject } from '../harness/subject.ts';
import { SLOW_QUESTION } from '../workload.ts';
import { Client } from './client.ts';
import type { Outside } from './outside.ts';

const RACES = 10;
/** For a second effect that comes after the answer. */
const AFTERMATH_MS = 3000;

export interface Stage {
  subject: Subject;
  outside: Outside;
  /** The same process twice, for a contender whose store allows only one. */
  servers: [Child, Child];
}

type Fault = (stage: Stage) => Promise<string>;

async function timedAnswer(client: Client, server: Child | Promise<Child>): Promise<string> {
  const began = performance.now();
  return (await client.insist(await server))
    ? `answered in ${Math.round((performance.now() - began) / 1000)} s`
    : 'no answer';
}

/** Resolves with a process that is left: the other one, or the same one started again. */
async function kill({ subject, servers }: Stage, victim: Child): Promise<Child> {
  victim.signal('SIGKILL');
  return servers.find((server) => server !== victim) ?? subject.start();
}

/** The process that has just had the effect, and has yet to hear so. */
async function approveUntilEffect({ outside, servers }: Stage, client: Client): Promise<Child> {
  await client.book(servers[0]);
  void client.send(servers[0]);
  const [pid] = (await once(outside, 'effect', { signal: AbortSignal.timeout(30_000) })) as [number];
  return servers.find((server) => server.pid === pid)!;
}

async function withEffects({ outside }: Stage, { threadId }: Client, answer: string): Promise<string> {
  await sleep(AFTERMATH_MS);
  const effects = outside.effects.get(threadId);
  return `${effects === 1 ? '1 effect' : `${effects} effects`}, ${answer}`;
}

/** `cut` is called at the answer's first words, and gives the process that the client turns to. */
async function breakAnswer(stage: Stage, cut: () => Child | Promise<Child>): Promise<string> {
  const asked = async () => Number(await fetchText(`${stage.subject.services.modelUrl}/slow-answers`));
  const [client, hangUp, before] = [new Client(), new AbortController(), await asked()];
  client.say(SLOW_QUESTION);
  await client.send(stage.servers[0], { signal: hangUp.signal, onText: () => hangUp.abort() });
  const answer = await timedAnswer(client, cut());
  const requests = (await asked()) - before;
  return `${answer}, ${requests === 1 ? '1 model call' : `${requests} model calls`}`;
}

export const FAULTS: Record<string, Fault> = {
  async 'killed after the effect'(stage) {
    const client = new Client();
    const left = kill(stage, await approveUntilEffect(stage, client));
    return withEffects(stage, client, await timedAnswer(client, left));
  },

  async 'frozen after the effect'(stage) {
    if (stage.servers[0] === stage.servers[1]) return 'has one process';
    const client = new Client();
    const frozen = await approveUntilEffect(stage, client);
    frozen.signal('SIGSTOP');
    const answer = await timedAnswer(
      client,
      stage.servers.find((server) => server !== frozen)!,
    );
    frozen.signal('SIGCONT');
    return withEffects(stage, client, answer);
  },

  async 'two approvals at once'({ outside, servers }) {
    const clients = Array.from({ length: RACES }, () => new Client());
    let answered = 0;
    for (const client of clients) {
      await client.book(servers[0]);
      const sent = servers.map((server) => client.send(server, { signal: AbortSignal.timeout(15_000) }));
      if ((await Promise.all(sent)).includes(true) || (await client.insist(servers[0]))) answered += 1;
    }
    await sleep(AFTERMATH_MS);
    const twice = clients.filter(({ threadId }) => (outside.effects.get(threadId) ?? 0) > 1).length;
    return `${twice} of ${RACES} done twice, ${answered} answered`;
  },

  'stream resumed elsewhere': (stage) => breakAnswer(stage, () => stage.servers[1]),

  'killed while it answers': (stage) => breakAnswer(stage, () => kill(stage, stage.servers[0])),
};
