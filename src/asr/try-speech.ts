import type { Settings } from '../platform/index.js';
import { Transcriber } from './transcriber.js';

const RATE = 16_000;

/** Sends half a second of a tone through the engine. Resolves to its name; a rejection says what to change. */
export async function trySpeech(settings: Settings): Promise<string> {
  const transcriber = new Transcriber(settings);
  await transcriber.transcribe(toneAsWav());
  return transcriber.engine.name;
}

function toneAsWav(): Buffer {
  const samples = Int16Array.from({ length: RATE / 2 }, (_, at) => 8000 * Math.sin((2 * Math.PI * 440 * at) / RATE));
  const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  const pair = (low: number, high: number) => low + (high << 16);
  return Buffer.concat([
    Buffer.from('RIFF'),
    words(36 + samples.byteLength),
    Buffer.from('WAVEfmt '),
    // PCM in one channel, and 2 bytes of 16 bits for each sample.
    words(16, pair(1, 1), RATE, RATE * 2, pair(2, 16)),
    Buffer.from('data'),
    words(samples.byteLength),
    Buffer.from(samples.buffer),
  ]);
}
