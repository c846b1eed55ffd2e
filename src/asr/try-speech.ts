import type { Settings } from '../platform/index.js';
import { SAMPLE_RATE } from '../storage/index.js';
import { wavOf } from './audio/wav-file.js';
import { Transcriber } from './transcriber.js';

/** Sends half a second of a tone through the engine. Resolves to its name; a rejection says what to change. */
export async function trySpeech(settings: Settings): Promise<string> {
  const transcriber = new Transcriber(settings);
  const sampleAt = (_: unknown, at: number) => 8000 * Math.sin((2 * Math.PI * 440 * at) / SAMPLE_RATE);
  await transcriber.transcribe(wavOf(Int16Array.from({ length: SAMPLE_RATE / 2 }, sampleAt).buffer), {
    owner: { tenantId: '', userId: 'doctor' },
  });
  return transcriber.engine.name;
}
