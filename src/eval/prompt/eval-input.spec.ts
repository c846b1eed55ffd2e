import { PassThrough, Readable } from 'node:stream';
import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { readInput } from './eval-input.js';

const never = () => new AbortController().signal;

it('gives up on a silent stdin', async () => {
  await expect(readInput(new PassThrough(), never(), 20)).rejects.toThrow('No whole input came on stdin');
});

it('reads any prompt in any encoding, wherever the pipe splits it', async () => {
  const encodings = [
    (text: string) => Buffer.from(text),
    (text: string) => Buffer.from(text, 'utf16le'),
    (text: string) => Buffer.from(text, 'utf16le').swap16(),
  ];
  const prompts = fc.string({ unit: 'binary' }).map((text) => `${text}}`);
  const property = fc.asyncProperty(
    prompts,
    fc.constantFrom(...encodings),
    fc.constantFrom('', '\uFEFF', '\r\n'),
    fc.nat(),
    async (prompt, encode, prefix, cut) => {
      const bytes = encode(prefix + JSON.stringify({ prompt }));
      const chunks = [bytes.subarray(0, cut % bytes.length), bytes.subarray(cut % bytes.length)];

      expect((await readInput(Readable.from(chunks), never())).prompt).toBe(prompt);
    },
  );

  await fc.assert(property, { seed: 1 });
});
