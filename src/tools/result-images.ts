import { type Card, card } from './card.js';
import { jsonCard } from './to-card.js';

/** Never stored or shown: it only carries the images from a tool to whoever can store them. */
const TYPE = 'result_with_images';

/** A JSON result, and images in base64. */
export function withImages(data: unknown, images: string[]): Card {
  return card({ type: TYPE, data: { data, images }, text: '' });
}

export function takeImages(result: Card): { card: Card; images: Buffer[] } {
  if (result.type !== TYPE) return { card: result, images: [] };
  const { data, images } = result.data as { data: unknown; images: string[] };
  return { card: jsonCard(data), images: images.map((image) => Buffer.from(image, 'base64')) };
}
