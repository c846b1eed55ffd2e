// eve's own built server, on its default store, which is SQLite. The thin server runs in the same process, and calls it over loopback.
import { appendFileSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fetchText, send } from '../harness/http.ts';
import { freePort } from '../harness/services.ts';
import { serve, type Thread } from './thin-server.ts';

interface Fact {
  type: string;
  data: { outcome?: string; delta?: string; awaiting?: { interactionId: string }[] };
}

const port = String(await freePort());
Object.assign(process.env, { PORT: port, HOST: '127.0.0.1' });
await import(new URL('eve-app/.output/server/index.mjs', import.meta.url).href);
const api = `http://127.0.0.1:${port}/eve/v1`;
while (!(await fetchText(`${api}/health`).catch(() => ''))) await sleep(50);

// eve names its sessions itself. A client would remember them through a restart, so they are kept in a file.
const known = readFileSync('threads', { encoding: 'utf8', flag: 'a+' }).split('\n');
const sessions = new Map(known.map((line) => [line.split(' ')[0], { id: line.split(' ')[1], cursor: 0 }]));

async function deliver(thread: Thread, body: object): Promise<string | undefined> {
  const session = sessions.get(thread.threadId);
  const reply = await fetchText(`${api}/session${session ? `/${session.id}` : ''}`, JSON.stringify(body));
  if (!session) {
    const { sessionId: id } = JSON.parse(reply) as { sessionId: string };
    sessions.set(thread.threadId, { id, cursor: 0 });
    appendFileSync('threads', `${thread.threadId} ${id}\n`);
  }
  return follow(thread, 'turn.paused');
}

/** Up to the end of the turn, or to a pause if that is to stop it. */
async function follow({ threadId, onText }: Thread, stopAt?: 'turn.paused'): Promise<string | undefined> {
  const session = sessions.get(threadId)!;
  let line = stopAt ? session.cursor : 0;
  const stream = await send(`${api}/session/${session.id}/stream?startIndex=${line}`);
  try {
    for await (const text of createInterface(stream)) {
      const { facts, progress } = JSON.parse(text || '{}') as { facts?: Fact[]; progress?: Fact };
      if (facts ?? progress) session.cursor = ++line;
      if (progress?.type === 'content.delta') onText(progress.data.delta ?? '');
      const end = facts?.find(({ type }) => type === 'turn.settled' || type === stopAt);
      if (end?.type === 'turn.settled' && end.data.outcome !== 'completed') throw new Error(JSON.stringify(end.data));
      if (end) return end.data.awaiting?.[0]?.interactionId;
    }
    throw new Error('The stream ended before the turn did.');
  } finally {
    stream.destroy();
  }
}

serve({
  send: (thread, message) => deliver(thread, { message }),
  approve: (thread, interactionId) => deliver(thread, { answers: [{ interactionId, optionId: 'approve' }] }),
  recover: (thread) => follow(thread),
});
