import type { Metadata } from 'sharp';

// These were measured with sharp's own build of libvips, and rounded.
const WHOLE_BYTES_PER_PIXEL: Record<string, number> = { gif: 5, webp: 4, heif: 18 };
const MOST_ROWS_HELD = 1500;
const SPARE_ROWS = 150;

/** By reckoning: the decoder's planes, its RGBA, and the copy of that which leaves WebAssembly. */
export const HEIC_BYTES_PER_PIXEL = 10;

/** About how many bytes it takes to shrink an image. Even one that is read row by row is costly if its rows are very long. */
export function memoryToDecode(image: Metadata): number {
  const { width, height, channels, depth } = image;
  const pixelBytes = channels * (depth === 'uchar' ? 1 : 2);
  const rows = Math.min(2 * height + SPARE_ROWS, MOST_ROWS_HELD);
  return width * (rows * pixelBytes + height * heldForEachPixel(image, pixelBytes));
}

function heldForEachPixel({ format, isProgressive, chromaSubsampling }: Metadata, pixelBytes: number): number {
  // A progressive JPEG is held as coefficients of two bytes each.
  if (format === 'jpeg' && isProgressive) return chromaSubsampling === '4:2:0' ? pixelBytes : 2 * pixelBytes;
  return WHOLE_BYTES_PER_PIXEL[format] ?? (isProgressive ? pixelBytes : 0);
}
