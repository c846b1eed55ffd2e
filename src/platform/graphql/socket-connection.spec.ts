import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { expect, it } from '@jest/globals';
import WebSocket, { WebSocketServer } from 'ws';
import { SocketConnection } from './socket-connection.js';

it('holds back the sender while the client does not read, and loses nothing', async () => {
  const MESSAGES = 5000;
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  const [[socket, request]] = await Promise.all([once(server, 'connection'), once(client, 'open')]);
  const connection = new SocketConnection(socket, request, 100);
  let [sent, received, mostBuffered] = [0, 0, 0];
  const allReceived = new Promise((resolve) => client.on('message', () => ++received === MESSAGES && resolve(true)));

  client.pause();
  const sending = (async () => {
    for (; sent < MESSAGES; sent++) {
      await connection.send('x'.repeat(10_000));
      mostBuffered = Math.max(mostBuffered, socket.bufferedAmount);
    }
  })();
  for (let turn = 0; turn < 2000; turn++) await setImmediate();
  const sentUnread = sent;
  client.resume();
  await Promise.all([sending, allReceived]);
  client.terminate();
  server.close();

  expect(sentUnread).toBeLessThan(MESSAGES / 2);
  expect(mostBuffered).toBeLessThan(100_000);
});
