import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, it } from '@jest/globals';
import { atFileEnd, useTercet } from './support/index.js';
import { attach, redBlue } from './support/media.js';
import { Thread } from './support/thread.js';

/** Stands in for a speech endpoint, and for a host that a client names in a link. */
const outside = { paths: [], hears: true, url: '' };

const tercet = useTercet(async () => {
  const server = createServer((request, response) => {
    outside.paths.push(request.url);
    request.resume().on('end', () => {
      response.writeHead(outside.hears ? 200 : 400, { 'content-type': 'application/json' });
      response.end('{"text":"Words spoken aloud"}');
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atFileEnd(() => server.close());
  outside.url = `http://127.0.0.1:${server.address().port}`;
  return {
    env: { TERCET_ASR_MODEL: 'ears', TERCET_ASR_BASE_URL: outside.url, TERCET_ASR_API_KEY: 'key' },
  };
});

const newThread = () => new Thread(tercet.server, tercet.user());

describe('the parts of a message', () => {
  const png = () => redBlue().png().toBuffer();
  const part = (type, sourceType, value) => ({ type, source: { type: sourceType, value, mimeType: `${type}/x` } });
  const text = (words) => ({ type: 'text', text: words });

  function wav() {
    const header = '52494646 247d0000 57415645 666d7420 10000000 01000100 803e0000 007d0000 02001000 64617461 007d0000';
    const samples = Int16Array.from({ length: 16_000 }, (_, index) => 9000 * Math.sin(index / 5));
    return Buffer.concat([Buffer.from(header.replaceAll(' ', ''), 'hex'), Buffer.from(samples.buffer)]);
  }

  it('bring images to the model, inline or uploaded before, and store each once', async () => {
    const thread = newThread();
    const base64 = (await png()).toString('base64');
    const { id } = await attach(thread.user, await png());
    const images = [
      ['data', base64],
      ['url', `data:image/png;base64,${base64}`],
      ['file', id],
    ];
    await thread.say([text('Look here'), ...images.map(([type, value]) => part('image', type, value))]);
    await thread.go();

    expect((await tercet.model.waitForRequest('Look here')).images).toHaveLength(3);
    expect(await tercet.sql('SELECT id FROM tercet.attachment WHERE "userId" = $1', [thread.user.id])).toHaveLength(3);
    const [question, answer] = thread.agent.messages;
    expect(question.content.map(({ type }) => type)).toEqual(['text', 'image', 'image', 'image']);
    expect((await fetch(question.content[1].source.value)).headers.get('content-type')).toBe('image/jpeg');
    expect(answer.content).toContain('Look here');
  });

  it('bring a recording to the model as its words', async () => {
    const thread = newThread();
    await thread.say([part('audio', 'data', wav().toString('base64'))]);

    expect(thread.stream.text).toBe('You said: Words spoken aloud');
  });

  it('are left out, with a word to the model, where they cannot be used', async () => {
    const thread = newThread();
    const foreign = await attach(tercet.user(), await png());
    outside.hears = false;
    const last = await thread
      .say([
        text('Odd things'),
        part('image', 'url', `${outside.url}/cat.png`),
        part('image', 'data', 'bm90IGFuIGltYWdl'),
        part('image', 'file', foreign.id),
        part('video', 'data', 'AAAA'),
        part('audio', 'data', wav().toString('base64')),
      ])
      .finally(() => (outside.hears = true));
    const request = await tercet.model.waitForRequest('Odd things');

    expect(last.outcome).toEqual({ type: 'success' });
    expect(request.text.match(/An attachment was left out/g)).toHaveLength(5);
    expect(request.images).toEqual([]);
    expect(outside.paths).not.toContain('/cat.png');
  });

  it('are not decoded past the limit of attachments, even if those before were damaged', async () => {
    const damaged = part('image', 'data', (await png()).subarray(0, 60).toString('base64'));
    await newThread().say([text('Many scraps'), ...Array(13).fill(damaged)]);

    const request = await tercet.model.waitForRequest('Many scraps');
    expect(request.text.match(/cut off or damaged/g)).toHaveLength(10);
    expect(request.text.match(/limits\.messageAttachments/g)).toHaveLength(3);
  });
});
