import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { beforeAll, expect, it } from '@jest/globals';
import { APIS } from './support/chat.js';
import { freePort } from './support/free-port.js';
import { atFileEnd, needs, startServer, textsOf, until } from './support/index.js';

const MINUTE = 60_000;

needs('ollama').describe('a real model on Ollama', () => {
  let baseUrl: string;

  beforeAll(async () => {
    const port = await freePort();
    const folder = process.env.TEST_MODELS_DIR ?? '.tercet/models';
    const args = ['scripts/local-model.mjs', '--size', '135M', '--port', String(port), '--dir', folder];
    const ollama = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'pipe'] });
    const exited = once(ollama, 'exit');
    atFileEnd(() => (ollama.kill(), exited));

    let output = '';
    for (const stream of [ollama.stdout, ollama.stderr]) stream.on('data', (text) => (output += text));
    await until(() => /^ready/m.test(output) || ollama.exitCode !== null, {
      timeoutMs: 8 * MINUTE,
      what: () => output,
    });
    expect(output).toMatch(/^ready/m);
    baseUrl = `http://127.0.0.1:${port}/v1`;

    // Ollama's threads wait for each other by spinning. Beside other tests, several are far slower than one.
    const body = JSON.stringify({ model: 'one-thread', from: 'local', parameters: { num_thread: 1 }, stream: false });
    expect((await fetch(new URL('/api/create', baseUrl), { method: 'POST', body })).status).toBe(200);
  }, 9 * MINUTE);

  it.each(APIS)(
    'streams an answer through %s, and its usage is recorded',
    async (api) => {
      // One stage, no tools and a short prompt: a model this small is tested for its protocol alone.
      const server = await startServer({
        env: { OPENAI_BASE_URL: baseUrl, TERCET_MODEL: 'one-thread', TERCET_MODEL_API: api },
        config: `export default {
          calendar: false,
          stages: {
            intent: { enabled: false },
            execution: { prompt: 'You are a helpful assistant.', temperature: 0, maxTokens: 24 },
            organization: { enabled: false },
          },
        }`,
      });
      const alice = server.user();

      // The prompt has the time in it. Given an open task, such as a story, this model now and then only echoes that.
      const sent = await alice.send('What is a fox? Explain where foxes live and what they eat.');
      await until(async () => /COMPLETED|FAILED/.test((await alice.run(sent)).status), { timeoutMs: 3 * MINUTE });
      const run = await alice.run(sent);
      const events = await alice.events(run);
      await server.stop();

      expect(run).toMatchObject({ error: null, status: 'COMPLETED', usage: [{ model: 'one-thread', modelCalls: 1 }] });
      expect(run.usage[0].inputTokens).toBeGreaterThan(10);
      expect(run.usage[0].outputTokens).toBeGreaterThan(1);
      expect(events.filter(({ type }) => type === 'TEXT_MESSAGE_CONTENT').length).toBeGreaterThan(1);
      expect([...textsOf(events)]).toEqual([[run.answer.id, run.answer.text]]);
    },
    4 * MINUTE,
  );
});
