import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { GraphqlSocket } from '../harness/graphql-socket.ts';
import { keepBusy } from '../harness/samples.ts';
import { copySession, idOfCopy } from './copy-session.ts';
import type { Method } from './measure.ts';

const SESSION_EVENTS =
  'subscription ($id: ID!, $after: Int) { event: sessionEvents(sessionId: $id, after: $after) { type } }';

/** The costly way to have that many: each on a socket of its own, following a session of its own. */
export const idle: Method = async (subject, { subscriptions, clients, idleMs }, timed) => {
  const [user, threadId] = [subject.user('idler'), randomUUID()];
  await user.ask(threadId);
  const session = await copySession(subject, threadId, subscriptions);

  const sockets: GraphqlSocket[] = [];
  const follow = async (id: string) => {
    const socket = await GraphqlSocket.open(user);
    sockets.push(socket);
    // From just before the last event, whose arrival shows that the subscription stands.
    socket.subscribe(SESSION_EVENTS, { id, after: session.lastSeq - 1 });
    await socket.eventsUntil('RUN_FINISHED');
    return socket;
  };

  try {
    const first = await follow(session.id);
    const before = await subject.server.ask({ ask: 'usage-after-gc' });
    let copies = 0;
    const openers = Array.from({ length: clients }, () => () => follow(idOfCopy(session.id, (copies += 1))));
    await keepBusy(openers, { runs: subscriptions, ms: 0 });

    // Some seconds after a burst of work V8 compacts its heap, once. That is not what being idle costs.
    await sleep(idleMs);
    const rested = await subject.server.ask({ ask: 'usage' });
    await timed(() => sleep(idleMs));
    const { cpuMs } = await subject.server.ask({ ask: 'usage' });
    const after = await subject.server.ask({ ask: 'usage-after-gc' });

    await Promise.all([first.eventsUntil('RUN_FINISHED'), user.ask(threadId, 2)]);
    if (!sockets.every((socket) => socket.isOpen)) throw new Error('The server closed an idle socket.');
    return {
      subscriptionRssKb: (after.rssBytes - before.rssBytes) / subscriptions / 1000,
      subscriptionHeapKb: (after.heapBytes - before.heapBytes) / subscriptions / 1000,
      idleCpuPercent: (100 * (cpuMs - rested.cpuMs)) / idleMs,
    };
  } finally {
    for (const socket of sockets) socket.close();
  }
};
