import { openAsBlob } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { SAMPLE_RATE, WAV_HEADER_BYTES } from '../../storage/index.js';
import { FRAME_BYTES } from './band-levels.js';
import type { Span } from './split-at-pauses.js';

/** A WAV file of these 16-bit samples, in the format that `decodeAudio` writes. */
export function wavOf(samples: ArrayBufferLike): Buffer {
  const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  const pair = (low: number, high: number) => low + (high << 16);
  return Buffer.concat([
    Buffer.from('RIFF'),
    words(36 + samples.byteLength),
    Buffer.from('WAVEfmt '),
    // PCM in one channel, and 2 bytes of 16 bits for each sample.
    words(16, pair(1, 1), SAMPLE_RATE, SAMPLE_RATE * 2, pair(2, 16)),
    Buffer.from('data'),
    words(samples.byteLength),
    Buffer.from(samples),
  ]);
}

/** Copies a span of a decoded recording into a file beside it, whose path is returned. */
export async function writeSpan(wav: string, { start, end }: Span): Promise<string> {
  const offsetOf = (frame: number) => WAV_HEADER_BYTES + frame * FRAME_BYTES;
  const samples = await (await openAsBlob(wav)).slice(offsetOf(start), offsetOf(end)).arrayBuffer();
  const path = `${wav}.${start}.wav`;
  await writeFile(path, wavOf(samples));
  return path;
}
