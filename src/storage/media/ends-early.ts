import { stat } from 'node:fs/promises';
import { type AudioType, bytesAt } from './media-type.js';

/** A recorder that writes to a pipe cannot know the length, and puts a number at least this large in its place. */
const UNKNOWN_LENGTH = 0x7fff_0000;
/** Some recorders count the header into the length of the data. */
const SLACK_BYTES = 64;
const OGG_PAGE_BYTES = 65_307;

/**
 * Whether the file is shorter than it says, for the containers in which ffmpeg cannot tell. Even with `-xerror` and
 * `-err_detect`, ffmpeg 5.1 passed six of six cut Ogg files in silence. It does refuse a cut WAV, but with the same
 * error as a whole one that was recorded to a pipe.
 */
export async function endsEarly(file: string, { demuxer }: AudioType): Promise<boolean> {
  const { size } = await stat(file);
  if (demuxer === 'ogg') return endsInsidePage(await bytesAt(file, Math.max(0, size - OGG_PAGE_BYTES), OGG_PAGE_BYTES));
  if (demuxer !== 'wav' && demuxer !== 'caf') return false;

  const head = await bytesAt(file, 0, 8192);
  const data = head.indexOf('data');
  if (data < 0 || data + 12 > head.length) return false;
  const length = demuxer === 'wav' ? head.readUInt32LE(data + 4) : Number(head.readBigUInt64BE(data + 4));
  return length < UNKNOWN_LENGTH && data + length > size + SLACK_BYTES;
}

/** An Ogg page is a header of 27 bytes, the last of which counts its segments, then their lengths, then the segments. */
function endsInsidePage(tail: Buffer): boolean {
  const start = tail.lastIndexOf('OggS\0');
  if (start < 0) return false;
  const table = start + 27;
  const body = table + (tail[table - 1] ?? 0);
  return tail.subarray(table, body).reduce((end, length) => end + length, body) > tail.length;
}
