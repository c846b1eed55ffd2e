import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';

export interface HeicRequest {
  file: string;
  maxPixels: number;
}

export interface HeicReply {
  width: number;
  height: number;
  /** Upright RGBA. Left out if there would be too many. */
  pixels?: Uint8ClampedArray;
}

/** What we use of heic-decode, which has no types. */
interface HeicDecode {
  all(input: {
    buffer: Buffer;
  }): Promise<[{ width: number; height: number; decode(): Promise<{ data: Uint8ClampedArray<ArrayBuffer> }> }]>;
}

const heic = createRequire(import.meta.url)('heic-decode') as HeicDecode;
const { file, maxPixels } = workerData as HeicRequest;

const [image] = await heic.all({ buffer: await readFile(file) });
const { width, height } = image;
const pixels = width * height <= maxPixels ? (await image.decode()).data : undefined;
parentPort?.postMessage({ width, height, pixels } satisfies HeicReply, pixels ? [pixels.buffer] : []);
