import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { pack, unpack } from './pack-format.js';

const piece = fc.record({
  messageId: fc.constantFrom('a', 'b', 'discarded'),
  delta: fc.oneof(fc.constantFrom('a', 'aa', ' ', '😀'), fc.string({ unit: 'grapheme' })),
  /** Whether it is in the stored text too. */
  stored: fc.nat(9).map(Boolean),
  at: fc.date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true }),
});

it('gives back the same events, from wherever in a message the pack begins', async () => {
  const property = fc.asyncProperty(fc.array(piece, { maxLength: 30 }), fc.nat(10), async (pieces, from) => {
    const texts = { a: '', b: '' };
    for (const { messageId, delta, stored } of pieces) if (stored && messageId in texts) texts[messageId] += delta;
    const events = pieces
      .flatMap(({ messageId, delta, at }) => [
        { at, body: { type: 'TEXT_MESSAGE_CONTENT', messageId, delta } },
        { at, body: { type: 'TOOL_CALL_ARGS', toolCallId: messageId, delta } },
      ])
      .map((event, index) => ({ seq: index + 1, runId: `run ${index % 2}`, ...event }))
      .slice(from);

    expect(await unpack({ firstSeq: from + 1, data: pack(events, texts) }, async () => texts)).toEqual(events);
  });
  await fc.assert(property, { seed: 5, numRuns: 300 });
});

it('reads the format as it is stored', async () => {
  const data = Buffer.from(
    'eJyLjlYqUtIxNDAw0KlWKqksSFWyUgpxjQiJ93UNDnZ0d4139vcLcfULUdJRyk0tLk5MT/VMASrJBfJTUnNKEpWsok10jGNrY3XABpmSb4yBjhHQmFgABIgqqA==',
    'base64',
  );

  expect(await unpack({ firstSeq: 7, data }, async () => ({ m: 'Oh, hello' }))).toEqual([
    { seq: 7, runId: 'r', at: new Date(1000), body: { type: 'TEXT_MESSAGE_CONTENT', messageId: 'm', delta: 'hel' } },
    { seq: 8, runId: 'r', at: new Date(1050), body: { type: 'TEXT_MESSAGE_CONTENT', messageId: 'm', delta: 'lo' } },
  ]);
  expect(await unpack({ firstSeq: 7, data }, async () => ({}))).toBeUndefined();
});
