import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Sharp } from 'sharp';
import type { Owner } from '../../auth/index.js';
import { FairSlots, type Limits, TercetError } from '../../platform/index.js';
import type { HeicReply, HeicRequest } from './heic.worker.js';
import type { ImageType } from './media-type.js';

// Providers take up to 5 MB and 8,000 px a side. Bounding the area, and not the long side, keeps a tall screenshot legible.
const MAX_PIXELS = 2048 * 2048;
const MAX_SIDE = 7900;

// One at a time: a decode takes a core and, for a large photo, tens of megabytes.
const decodes = new FairSlots(1);

/**
 * Writes the image as a JPEG that any provider takes: upright, on white, in sRGB, and with no metadata.
 * Returns its path, which is beside the original.
 */
export function prepareImage(
  file: string,
  type: ImageType,
  owner: Owner,
  limits: Limits,
  signal?: AbortSignal,
): Promise<string> {
  return decodes.run(owner, async () => {
    signal?.throwIfAborted();
    const { default: sharp } = await import('sharp');
    // Its cache would keep deleted uploads open and in memory.
    sharp.cache(false);
    try {
      // Phones write JPEGs that draw warnings and are whole. The size is checked here, to name the limit.
      const options = { failOn: 'truncated', limitInputPixels: false, autoOrient: true } as const;
      if (!type.heic) return await encode(sharp(file, options), `${file}.jpg`, limits);
      const { pixels, width, height } = await decodeHeic({ file, maxPixels: limits.imagePixels });
      if (!pixels) throw tooManyPixels(width, height, limits);
      return await encode(sharp(pixels, { ...options, raw: { width, height, channels: 4 } }), `${file}.jpg`, limits);
    } catch (cause) {
      if (cause instanceof TercetError) throw cause;
      throw new TercetError('BAD_USER_INPUT', 'The image is cut off or damaged. Send the whole file.', { cause });
    }
  });
}

async function encode(image: Sharp, jpeg: string, limits: Limits): Promise<string> {
  const { width, height } = (await image.metadata()).autoOrient;
  if (width * height > limits.imagePixels) throw tooManyPixels(width, height, limits);
  const scale = Math.min(1, Math.sqrt(MAX_PIXELS / (width * height)), MAX_SIDE / Math.max(width, height));
  const scaled = (side: number) => Math.max(1, Math.floor(side * scale));
  await image
    .resize(scaled(width), scaled(height), { fit: 'fill' })
    .flatten({ background: 'white' })
    // Optimised coding holds the whole image in memory to save a few percent.
    .jpeg({ quality: 80, optimiseCoding: false })
    .toFile(jpeg);
  return jpeg;
}

/** A thread for each image, because WebAssembly gives its memory back only when its thread ends. */
async function decodeHeic(workerData: HeicRequest): Promise<HeicReply> {
  // libheif prints its complaints, which do not belong in our output.
  const worker = new Worker(new URL('./heic.worker.js', import.meta.url), { workerData, stdout: true, stderr: true });
  try {
    const [reply] = (await once(worker, 'message', { signal: AbortSignal.timeout(120_000) })) as [HeicReply];
    return reply;
  } finally {
    await worker.terminate();
  }
}

function tooManyPixels(width: number, height: number, limits: Limits): TercetError {
  const message = `The image is ${width} by ${height}, more than ${limits.imagePixels} pixels (limits.imagePixels).`;
  return new TercetError('TOO_LARGE', message);
}
