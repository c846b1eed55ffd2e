import { open } from 'node:fs/promises';
import { TercetError } from '../../platform/index.js';

export interface ImageType {
  kind: 'image';
  heic: boolean;
}

export interface AudioType {
  kind: 'audio';
  mimeType: string;
  extension: string;
  /** ffmpeg's name for the container. Left to guess, it would also take a playlist that names other files. */
  demuxer: string;
}

const IMAGE: ImageType = { kind: 'image', heic: false };
const audio = (mimeType: string, extension: string, demuxer = extension): AudioType => ({
  kind: 'audio',
  mimeType,
  extension,
  demuxer,
});
const MP4 = audio('audio/mp4', 'm4a', 'mov');
const THREE_GP = audio('audio/3gpp', '3gp', 'mov');
const OGG = audio('audio/ogg', 'ogg');
const WEBM = audio('audio/webm', 'webm', 'matroska');

/** By file-type's extension. A browser's voice note comes in a container that is also used for video. */
const TYPES: Record<string, ImageType | AudioType> = {
  jpg: IMAGE,
  png: IMAGE,
  apng: IMAGE,
  webp: IMAGE,
  gif: IMAGE,
  avif: IMAGE,
  heic: { kind: 'image', heic: true },
  wav: audio('audio/wav', 'wav'),
  mp3: audio('audio/mpeg', 'mp3'),
  flac: audio('audio/flac', 'flac'),
  aac: audio('audio/aac', 'aac'),
  caf: audio('audio/x-caf', 'caf'),
  m4a: MP4,
  m4b: MP4,
  mp4: MP4,
  '3gp': THREE_GP,
  '3g2': THREE_GP,
  ogg: OGG,
  oga: OGG,
  opus: OGG,
  webm: WEBM,
  mkv: WEBM,
};

const ACCEPTED = {
  image: 'an image (JPEG, PNG, WebP, GIF, AVIF or HEIC)',
  audio: 'audio (wav, mp3, m4a, webm, ogg, flac, aac, caf or 3gp)',
  document: 'a document (PDF, DOCX, XLSX, PPTX, CSV, HTML, Markdown or text)',
};

type Kind = keyof typeof ACCEPTED;
type MediaType<K extends Kind> = Extract<ImageType | AudioType, { kind: K }>;

/** Tells the type from the bytes, and refuses a file that is of none of the `kinds`. A document has been told apart before. */
export async function mediaTypeOf<K extends Kind>(file: string, kinds: K[]): Promise<MediaType<K>> {
  const found = await detect(file);
  const type = found && TYPES[found.ext];
  if (type && kinds.includes(type.kind as K)) return type as MediaType<K>;
  const what = found ? `is ${found.mime}` : 'is of no known type';
  throw new TercetError('UNSUPPORTED_MEDIA', `The file ${what}. Send ${kinds.map((k) => ACCEPTED[k]).join(' or ')}.`);
}

/** Its first element is `<svg`, after any declarations and comments. Markdown and HTML may have one further down. */
export function isSvg(head: string): boolean {
  return /^[^<\w]*<svg/.test(head.replace(/<!--.*?-->|<[?!][^>]*>/gs, ''));
}

async function detect(file: string): Promise<{ ext: string; mime: string } | undefined> {
  const head = (await bytesAt(file, 0, 1024)).toString('latin1');
  // file-type knows neither of the first two, and would look inside an archive only to name what we refuse.
  if (head.startsWith('caff')) return { ext: 'caf', mime: 'audio/x-caf' };
  if (isSvg(head)) return { ext: 'svg', mime: 'image/svg+xml' };
  if (head.startsWith('PK')) return { ext: 'zip', mime: 'application/zip' };
  const { fileTypeFromFile } = await import('file-type');
  // It throws on a file that ends inside its header.
  return fileTypeFromFile(file).catch(() => undefined);
}

export async function bytesAt(file: string, position: number, length: number): Promise<Buffer> {
  const handle = await open(file);
  const { buffer, bytesRead } = await handle
    .read(Buffer.alloc(length), 0, length, position)
    .finally(() => handle.close());
  return buffer.subarray(0, bytesRead);
}
