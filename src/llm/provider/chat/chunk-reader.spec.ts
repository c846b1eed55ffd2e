import { Readable } from 'node:stream';
import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { call, delta, finish } from '../../../../test/support/chat.js';
import { AnswerText } from '../reply/answer-text.js';
import { finishReply } from '../reply/finish-reply.js';
import { readStream } from '../reply/read-stream.js';
import { ChunkReader } from './chunk-reader.js';

const word = fc.constantFrom('a', ' ', '\n', '😀', '한', '<', '<think>', '</think>', '{', '}', '"', '\\', 'data: ');
const prose = fc.array(word, { maxLength: 12 }).map((words) => words.join(''));
const replies = fc.record({
  thought: fc.option(prose.filter((text) => !text.includes('</think>'))),
  text: prose.map((text) => `So ${text}`),
  calls: fc.array(fc.record({ name: fc.constantFrom('find', 'save'), args: fc.record({ q: prose }) }), {
    maxLength: 3,
  }),
});
const dialects = fc.record({ index: fc.constantFrom('counted', 'zero', 'none'), repeats: fc.boolean() });

function cut(whole, sizes) {
  const pieces = [];
  for (let at = 0; at < whole.length; at += pieces.at(-1).length) pieces.push(whole.slice(at, at + sizes.next().value));
  return pieces;
}

function chunksOf({ thought, text, calls }, dialect, sizes) {
  const content = thought === null ? text : `<think>${thought}</think>\n\n${text}`;
  const callChunks = calls.flatMap(({ name, args }, position) => {
    const index = { counted: position, zero: 0, none: undefined }[dialect.index];
    return cut(JSON.stringify(args), sizes).map((json, piece) =>
      piece === 0 || dialect.repeats ? call(index, `id${position}`, name, json) : call(index, null, null, json),
    );
  });
  return [...cut(content, sizes).map((piece) => delta({ content: piece })), ...callChunks, finish()];
}

it('gives the same message however a reply is cut into chunks, and the chunks into packets', async () => {
  const sizes = fc.infiniteStream(fc.integer({ min: 1, max: 24 }));
  const property = fc.asyncProperty(replies, dialects, sizes, async (reply, dialect, size) => {
    const events = chunksOf(reply, dialect, size).map((chunk) => `data: ${JSON.stringify(chunk)}\r\n\r\n`);
    const packets = Readable.from(cut(Buffer.from(events.join('')), size), { objectMode: false });
    const deltas = [];
    const answer = new AnswerText((piece) => deltas.push(piece));
    const reader = new ChunkReader({ text: (piece) => answer.add(piece), progress() {}, thinking() {} });
    const done = await readStream(Object.assign(packets, { complete: true }), (chunk) => reader.add(chunk));

    expect(finishReply(reader.end(done), answer)).toMatchObject({ text: reply.text, calls: reply.calls });
    expect(deltas.join('')).toBe(reply.text);
    expect(deltas.filter((piece) => !piece || !piece.isWellFormed())).toEqual([]);
  });
  await fc.assert(property, { seed: 7, numRuns: 300 });
});
