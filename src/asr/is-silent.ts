import { createReadStream } from 'node:fs';
import { WAV_HEADER_BYTES } from '../storage/index.js';

/** 20 ms of 16-bit samples at 16 kHz. */
const FRAME_BYTES = 640;
/** -54 dB of full scale: above the hiss of an open microphone, and below a whisper. */
const QUIET_LEVEL = 65;

/** Whether no moment of a decoded recording is loud enough to be speech. Models invent words for such a one. */
export async function isSilent(wav: string): Promise<boolean> {
  const chunks = createReadStream(wav, { start: WAV_HEADER_BYTES, highWaterMark: 100 * FRAME_BYTES });
  for await (const chunk of chunks as AsyncIterable<Buffer>) {
    for (let at = 0; at + FRAME_BYTES <= chunk.length; at += FRAME_BYTES) {
      if (levelOf(chunk.subarray(at, at + FRAME_BYTES)) > QUIET_LEVEL) return false;
    }
  }
  return true;
}

/** The standard deviation, so that a microphone's constant offset does not count as sound. */
function levelOf(frame: Buffer): number {
  const count = frame.length / 2;
  let sum = 0;
  let squares = 0;
  for (let at = 0; at < frame.length; at += 2) {
    const sample = frame.readInt16LE(at);
    sum += sample;
    squares += sample * sample;
  }
  return Math.sqrt(squares / count - (sum / count) ** 2);
}
