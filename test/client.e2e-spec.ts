import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { afterEach, expect, it } from '@jest/globals';
import WebSocket from 'ws';
import { type Chat, TercetClient } from '../src/client/index.js';
import { atFileEnd, Gate, tokenWith, until, useTercet } from './support/index.js';

const tercet = useTercet();
const LUNCH = { name: 'create_calendar_event', args: { title: 'Lunch', start: '2031-05-01T12:00' } };

const unsubscribes: (() => void)[] = [];
afterEach(() => unsubscribes.splice(0).forEach((unsubscribe) => unsubscribe()));

function clientOf(options = {}) {
  return new TercetClient({ url: tercet.server.url, token: tercet.user().token, webSocket: WebSocket, ...options });
}

function watched(chat: Chat): Chat {
  unsubscribes.push(chat.subscribe(() => undefined));
  return chat;
}

const textsOf = (chat: Chat) => chat.getState().messages.map(({ text }) => text);
const ended = (chat: Chat, turns = 1) =>
  until(() => chat.getState().turns.length === turns && !chat.getState().activeTurn);

/** A network between the client and the server that a test can break. */
async function startNetwork() {
  const sockets = new Set<Socket>();
  const network = { url: '', down: false, repliesToLose: 0, cut: () => sockets.forEach((socket) => socket.destroy()) };
  const server = createServer((near) => {
    if (network.down) return void near.destroy();
    const far = connect(tercet.server.port, '127.0.0.1');
    near.pipe(far).on('data', (data) => (network.repliesToLose-- > 0 ? near.destroy() : near.write(data)));
    for (const socket of [near, far]) {
      sockets.add(socket);
      socket.on('error', () => undefined).on('close', () => [near, far].forEach((end) => end.destroy()));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atFileEnd(() => server.close() && network.cut());
  network.url = `http://127.0.0.1:${server.address().port}`;
  return network;
}

it('chats, approves and undoes, and a second device sees the same', async () => {
  tercet.model.when('Book lunch', { plan: ['Add it'], calls: [LUNCH], answer: 'Booked.' });
  const client = clientOf();
  const chat = watched(client.chat());

  const { sessionId } = await chat.send('Book lunch');
  const approval = await until(() => chat.getState().approvals[0]);
  const second = watched(client.chat(sessionId));
  await chat.decide(approval, { approve: true, editedArgs: { ...LUNCH.args, title: 'Brunch' } });
  await ended(chat);
  await client.act(approval.toolCall.id, 'undo');
  await until(() => [chat, second].every((one) => JSON.stringify(one.getState()).includes('"undone"')));

  const [turn] = chat.getState().turns;
  expect(turn).toMatchObject({ status: 'COMPLETED', todos: [{ title: 'Add it', status: 'COMPLETED' }] });
  expect(turn.messages.flatMap(({ toolCalls }) => toolCalls)).toMatchObject([{ args: { title: 'Brunch' } }]);
  expect(textsOf(chat)).toEqual(['Book lunch', '', 'Booked.']);
  await ended(second);
  expect(second.getState()).toEqual(chat.getState());

  const late = watched(client.chat(sessionId));
  await ended(late);
  expect(late.getState()).toEqual(chat.getState());
});

it('stops asking for an approval that a new message replaced', async () => {
  tercet.model.when('Book tea', { calls: [LUNCH] });
  const chat = watched(clientOf().chat());
  await chat.send('Book tea');
  await until(() => chat.getState().approvals[0]);

  await chat.send('Never mind');
  await ended(chat, 2);

  expect(chat.getState()).toMatchObject({ approvals: [], turns: [{ status: 'CANCELLED' }, { status: 'COMPLETED' }] });
});

it('starts one run when the replies to its message are lost', async () => {
  const network = await startNetwork();
  const client = clientOf({ url: network.url });
  network.repliesToLose = 2;

  const run = await client.send({ text: 'Once' });

  expect(network.repliesToLose).toBeLessThan(0);
  expect((await client.sessions()).nodes).toMatchObject([{ id: run.sessionId }]);
});

it('gives each event once when the connection drops in mid-answer', async () => {
  const gate = new Gate();
  tercet.model.when('Count', { answer: { text: ['One', gate, ' two'] } });
  const network = await startNetwork();
  const client = clientOf({ url: network.url });
  const run = await client.send({ text: 'Count' });

  const events = [];
  const connections = [];
  for await (const event of client.follow(run.id, { onConnection: (online) => connections.push(online) })) {
    events.push(event);
    if (event.delta !== 'One') continue;
    network.cut();
    gate.open();
  }

  expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
  expect(events.map(({ delta }) => delta).join('')).toBe('One two');
  expect(connections.slice(0, 3)).toEqual([true, false, true]);
});

it('reads the history again when the events after its cursor are gone', async () => {
  const network = await startNetwork();
  const alice = tercet.user();
  const chat = watched(clientOf({ url: network.url, token: alice.token }).chat());
  const { sessionId } = await chat.send('First');
  await ended(chat);

  network.down = true;
  network.cut();
  await alice.sendUntilEnd('Second', { sessionId });
  await tercet.sql('UPDATE tercet.session SET "prunedSeq" = "lastSeq" WHERE id = $1', [sessionId]);
  await tercet.sql('DELETE FROM tercet.event WHERE "sessionId" = $1', [sessionId]);
  network.down = false;
  await ended(chat, 2);

  expect(textsOf(chat)).toEqual(['First', 'You said: First', 'Second', 'You said: Second']);
});

it('gets a new token when a request or an open socket outlives the old one', async () => {
  const sub = tercet.user().id;
  const lasting = (seconds: number) => tokenWith({ sub, exp: Math.floor(Date.now() / 1000) + seconds });
  const next = [() => lasting(3), () => lasting(3600)];
  let token = lasting(-3600);
  const client = clientOf({ token: ({ refresh }) => (refresh && next[0] ? (token = next.shift()()) : token) });
  const chat = watched(client.chat());

  await chat.send('Before');
  await until(() => next.length === 0);
  await chat.send('After');
  await ended(chat, 2);

  expect(chat.getState().connection).toBe('live');
});

it('gives up with a code when trying again cannot help', async () => {
  const network = Object.assign(await startNetwork(), { down: true });
  const run = await clientOf().send({ text: 'Not yours' });

  await expect(clientOf().send({ text: '' })).rejects.toMatchObject({ code: 'BAD_USER_INPUT' });
  await expect(clientOf().upload(new Blob(['\0\x01']))).rejects.toMatchObject({ code: 'UNSUPPORTED_MEDIA' });
  await expect(clientOf().follow(run.id).next()).rejects.toMatchObject({ code: 'NOT_FOUND' });
  await expect(clientOf({ token: () => 'bad' }).sessions()).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
  await expect(clientOf({ token: 'bad' }).follow(run.id).next()).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
  await expect(clientOf({ url: network.url, retryForMs: 300 }).sessions()).rejects.toMatchObject({ code: 'NETWORK' });
});

it('keeps the order of messages sent at once, pages back through them, and tells of a deleted session', async () => {
  const client = clientOf();
  const first = watched(client.chat());
  const texts = Array.from({ length: 26 }, (_, index) => `Message ${index}`);
  await Promise.all(texts.slice(0, 13).map((text) => first.send(text)));
  await ended(first, 13);
  await Promise.all(texts.slice(13).map((text) => first.send(text)));
  await ended(first, 26);

  const chat = watched(client.chat(first.getState().sessionId));
  await until(() => chat.getState().hasEarlier);
  await chat.loadEarlier();

  expect(textsOf(chat)).toEqual(texts.flatMap((text) => [text, `You said: ${text}`]));
  expect(chat.getState().hasEarlier).toBe(false);

  await client.deleteSession(chat.getState().sessionId);
  expect(await until(() => chat.getState().error)).toMatchObject({ code: 'NOT_FOUND' });
});
