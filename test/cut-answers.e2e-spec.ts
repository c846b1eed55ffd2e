import { beforeAll, describe, expect, it } from '@jest/globals';
import { WebSocket } from 'ws';
import { TercetClient } from '../src/client/index.js';
import { runCli, until, useTercet } from './support/index.js';
import { Thread } from './support/thread.js';

const tercet = useTercet();

beforeAll(() => void tercet.model.when('Cut', { answer: { text: 'It began wi', truncated: true } }));

describe.each([
  ['Cut', true],
  ['Whole', false],
])('the answer to "%s" is marked as cut: %s', (text, truncated) => {
  it('over GraphQL and REST', async () => {
    const user = tercet.user();
    const { id } = await user.sendUntilEnd(text);
    const events = await user
      .subscribe('subscription ($id: ID!) { runEvents(runId: $id) { ... on TextMessageEnd { truncated } } }', { id })
      .all();

    expect(events.filter((event) => 'truncated' in event)).toEqual([{ truncated }]);
    expect((await user.gql('query ($id: ID!) { run(id: $id) { answer { truncated } } }', { id })).run.answer).toEqual({
      truncated,
    });
    expect((await user.get(`/v1/agent/runs/${id}`)).body.answer).toMatchObject({ truncated });
  });

  it('over AG-UI, as it streams and after a reload', async () => {
    const thread = new Thread(tercet.server, tercet.user());
    await thread.say(text);

    const marked = [await thread.stream.waitFor('TEXT_MESSAGE_END'), (await thread.reloaded()).at(-1)];
    expect(marked.map(({ metadata }) => metadata?.truncated === true)).toEqual([truncated, truncated]);
  });

  it('in the client', async () => {
    const chat = new TercetClient({ url: tercet.server.url, token: tercet.user().token, webSocket: WebSocket }).chat();
    const unsubscribe = chat.subscribe(() => undefined);
    await chat.send(text);
    await until(() => chat.getState().messages[1]?.streaming === false).finally(unsubscribe);

    expect(chat.getState().messages[1]!.truncated === true).toBe(truncated);
  });

  it('in --eval', async () => {
    const { stdout } = await runCli(['--eval'], { env: tercet.model.env, stdin: JSON.stringify({ prompt: text }) });

    expect(JSON.parse(stdout.trimEnd().split('\n').at(-2)!).data.truncated === true).toBe(truncated);
  });
});
