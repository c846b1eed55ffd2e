import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Sharp } from 'sharp';
import type { Owner } from '../../auth/index.js';
import { FairSlots, type Limits, TercetError } from '../../platform/index.js';
import type { HeicReply, HeicRequest } from './heic.worker.js';
import type { ImageType } from './media-type.js';
import { HEIC_BYTES_PER_PIXEL, memoryToDecode } from './memory-to-decode.js';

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
  const prepare = async () => {
    const { default: sharp } = await import('sharp');
    // Its cache would keep deleted uploads open and in memory.
    sharp.cache(false);
    try {
      // Phones write JPEGs that draw warnings and are whole. The size is checked here, to name the limit.
      const options = { failOn: 'truncated', limitInputPixels: false, autoOrient: true } as const;
      if (!type.heic) return await encode(sharp(file, options), `${file}.jpg`, limits);
      const maxPixels = Math.min(limits.imagePixels, limits.imageMemoryBytes / HEIC_BYTES_PER_PIXEL);
      const { pixels, width, height } = await decodeHeic({ file, maxPixels });
      if (!pixels) throw tooLarge(width, height, limits);
      return await encode(sharp(pixels, { ...options, raw: { width, height, channels: 4 } }), `${file}.jpg`, limits);
    } catch (cause) {
      const { name, syscall } = Object(cause) as NodeJS.ErrnoException;
      // A timeout, or a fault of our disk, is not the image's.
      if (cause instanceof TercetError || name === 'AbortError' || syscall) throw cause;
      throw new TercetError('BAD_USER_INPUT', 'The image is cut off or damaged. Send the whole file.', { cause });
    }
  };
  return decodes.run(owner, prepare, signal);
}

async function encode(image: Sharp, jpeg: string, limits: Limits): Promise<string> {
  const metadata = await image.metadata();
  const { width, height } = metadata.autoOrient;
  if (width * height > limits.imagePixels || memoryToDecode(metadata) > limits.imageMemoryBytes)
    throw tooLarge(width, height, limits);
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

function tooLarge(width: number, height: number, limits: Limits): TercetError {
  const why =
    width * height > limits.imagePixels
      ? `more than ${limits.imagePixels} pixels (limits.imagePixels).`
      : `and decoding it would take more than ${limits.imageMemoryBytes} bytes (limits.imageMemoryBytes). Send it smaller, or as a plain JPEG.`;
  return new TercetError('TOO_LARGE', `The image is ${width} by ${height}, ${why}`);
}
