import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { readForm } from './multipart.js';

const part = (disposition: string, content: Uint8Array | string) =>
  Buffer.concat([
    Buffer.from(`--edge\r\nContent-Disposition: form-data; ${disposition}\r\n\r\n`),
    Buffer.from(content),
    Buffer.from('\r\n'),
  ]);
const formOf = (...parts: Buffer[]) => Buffer.concat([...parts, Buffer.from('--edge--')]);

function requestOf(body: Buffer, chunkSize: number): IncomingMessage {
  const chunks = [];
  for (let at = 0; at < body.length; at += chunkSize) chunks.push(body.subarray(at, at + chunkSize));
  const headers = { 'content-type': 'multipart/form-data; boundary=edge' };
  return Object.assign(Readable.from(chunks, { objectMode: false }), { headers }) as IncomingMessage;
}

const chunkSize = fc.integer({ min: 1, max: 400 });
const options = { seed: 4, numRuns: 150 };

describe('a multipart form', () => {
  it('gives its file and fields, however it is split and whichever comes first', async () => {
    const property = fc.asyncProperty(fc.uint8Array(), chunkSize, fc.boolean(), async (bytes, size, fieldFirst) => {
      const parts = [part('name="audio"; filename="a"', bytes), part('name="language"', 'ko')];
      const form = readForm(requestOf(formOf(...(fieldFirst ? parts.reverse() : parts)), size), 'audio');

      expect(await buffer(form.file)).toEqual(Buffer.from(bytes));
      expect(form.fields.get('language')).toBe('ko');
    });
    await fc.assert(property, options);
  });

  it('is refused wherever it is cut', async () => {
    const whole = formOf(part('name="audio"; filename="a"', 'some sound'), part('name="language"', 'ko'));
    const property = fc.asyncProperty(fc.nat(whole.length - 1), chunkSize, async (length, size) => {
      const { file } = readForm(requestOf(whole.subarray(0, length), size), 'audio');

      await expect(buffer(file)).rejects.toMatchObject({ code: 'BAD_USER_INPUT' });
    });
    await fc.assert(property, options);
  });

  it('is refused with a second file, however it is split', async () => {
    const property = fc.asyncProperty(fc.constantFrom('audio', 'other'), chunkSize, async (name, size) => {
      const second = part(`name="${name}"; filename="b"`, 'two');
      const { file } = readForm(requestOf(formOf(part('name="audio"; filename="a"', 'one'), second), size), 'audio');

      await expect(buffer(file)).rejects.toThrow(name === 'audio' ? 'one file' : 'not "other"');
    });
    await fc.assert(property, options);
  });
});
