import { writeFile } from 'node:fs/promises';
import { badInput, type Limits, TercetError } from '../../platform/index.js';

/** Bytes in memory, or a stream of them. */
export type Content = Uint8Array | AsyncIterable<Uint8Array>;

export type SizeLimit = 'imageBytes' | 'audioBytes' | 'documentBytes';

export function tooLarge(limits: Limits, limit: SizeLimit): TercetError {
  return new TercetError('TOO_LARGE', `The file is larger than ${limits[limit]} bytes (limits.${limit}).`);
}

/** Writes `content` to `file` and returns its size. Stops reading as soon as it is past the limit. */
export async function spool(content: Content, file: string, limits: Limits, limit: SizeLimit): Promise<number> {
  let size = 0;
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const chunk of content instanceof Uint8Array ? [content] : content) {
      size += chunk.length;
      if (size > limits[limit]) throw tooLarge(limits, limit);
      yield chunk;
    }
  }
  await writeFile(file, counted());
  if (size === 0) throw badInput('The file is empty.');
  return size;
}
