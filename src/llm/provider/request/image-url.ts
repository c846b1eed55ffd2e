import type { ModelSettings } from '../../../platform/index.js';
import type { ChatImage } from '../../chat.js';

/** A signed link, or the bytes as a data URL. */
export async function imageUrl(image: ChatImage, { images }: ModelSettings): Promise<string> {
  if (images === 'url') return image.signedUrl();
  return `data:${image.mimeType};base64,${(await image.bytes()).toString('base64')}`;
}
