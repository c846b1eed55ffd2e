import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import WebSocket from 'ws';
import { atFileEnd } from './clean-up.js';
import { until } from './until.js';

/** A bare graphql-ws socket, for tests of the transport itself. Rejects if the upgrade is refused. */
export async function openSocket(server: { url: string }, token?: string, headers: Record<string, string> = {}) {
  const ws = new WebSocket(`${server.url.replace(/^http/, 'ws')}/graphql`, 'graphql-transport-ws', { headers });
  const messages: ReturnType<typeof JSON.parse>[] = [];
  ws.on('message', (data: Buffer) => messages.push(JSON.parse(data.toString())));
  const closed = new Promise((resolve) => ws.on('close', (code, reason) => resolve({ code, reason: String(reason) })));
  await once(ws, 'open');
  atFileEnd(() => ws.terminate());

  const send = (message: object) => ws.send(JSON.stringify(message));
  send({ type: 'connection_init', payload: { authorization: token && `Bearer ${token}` } });
  await until(() => messages.length > 0 || ws.readyState !== ws.OPEN);

  /** Starts an operation, and resolves with the first message about it. */
  function ask(query: string, variables?: object) {
    const id = randomUUID();
    send({ id, type: 'subscribe', payload: { query, variables } });
    return until(() => messages.find((message) => message.id === id));
  }

  return { messages, closed, send, sendText: (text: string) => ws.send(text), ask };
}
