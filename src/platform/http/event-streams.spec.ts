import { once } from 'node:events';
import { createServer, get, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { afterEach, expect, it, jest } from '@jest/globals';
import { TercetError } from '../errors/tercet-error.js';
import { EventStreams } from './event-streams.js';

afterEach(() => void jest.useRealTimers());

async function connect(pages) {
  let served!: Promise<void>;
  const server = createServer((_, response) => {
    served = new EventStreams().serve(response, { pages, onRefusal: ({ code }) => ({ code }) });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const [response] = await once(get({ host: '127.0.0.1', port: server.address().port, agent: false }), 'response');
  server.close();
  return { response: response as IncomingMessage, served };
}

it('stops pulling while the client does not read, and lets go of its source when the client leaves', async () => {
  let [pulled, released] = [0, false];
  const { response, served } = await connect(async function* () {
    try {
      while (pulled++ < 5000) yield [{ data: { text: 'x'.repeat(10_000) } }];
    } finally {
      released = true;
    }
  });
  for (let turn = 0; turn < 2000; turn++) await nextTurn();
  response.destroy();
  await served;

  expect(pulled).toBeLessThan(2500);
  expect(released).toBe(true);
});

it('sends comments while it is quiet, and one last event if it fails', async () => {
  jest.useFakeTimers({ doNotFake: ['nextTick', 'setImmediate', 'queueMicrotask'] });
  const { response } = await connect(async function* () {
    yield [{ id: 1, data: { text: 'a\nb' } }];
    jest.advanceTimersByTime(15_000);
    throw new TercetError('CURSOR_EXPIRED', 'Gone.');
  });

  expect(await text(response)).toBe(
    'id: 1\ndata: {"text":"a\\nb"}\n\n: keep-alive\n\ndata: {"code":"CURSOR_EXPIRED"}\n\n',
  );
});
