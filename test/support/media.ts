import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import sharp from 'sharp';
import type { Server } from './server.js';
import { tempDir } from './temp-dir.js';
import type { User } from './user.js';

/** "Go forward ten meters", as raw 16-bit samples at 16 kHz. From pocketsphinx-testdata. */
export const GO_FORWARD = '/usr/share/pocketsphinx/test/data/goforward.raw';

/** The left half red and the right half blue. */
export function redBlue(width = 256, height = 128) {
  const row = Buffer.alloc(width * 3);
  for (let x = 0; x < width; x++) row[x * 3 + (x < width / 2 ? 0 : 2)] = 255;
  return sharp(Buffer.alloc(row.length * height, row), { raw: { width, height, channels: 3 } });
}

/** As a phone saves it: stored on its side, with a note to turn it clockwise, and with the place where it was taken. */
export function phonePhoto(): Promise<Buffer> {
  const IFD3 = { GPSLatitudeRef: 'N', GPSLatitude: '37/1 33/1 0/1' };
  return redBlue().withMetadata({ orientation: 6 }).withExifMerge({ IFD3 }).jpeg().toBuffer();
}

/** An image's size and metadata, and the colours at its top left and bottom right. */
export async function lookAt(image: Buffer) {
  const { width, height, format, space, exif } = await sharp(image).metadata();
  const pixels = await sharp(image).raw().toBuffer();
  const names = { '100': 'red', '001': 'blue', '111': 'white', '000': 'black' };
  const colourAt = (at: number) => names[[...pixels.subarray(at, at + 3)].map((value) => +(value > 127)).join('')];
  return { width, height, format, space, exif, colours: [colourAt(0), colourAt(pixels.length - 3)] };
}

/** What ffmpeg makes of these arguments, as a file with this extension. */
export async function encoded(extension: string, args: string): Promise<Buffer> {
  const file = join(tempDir(), `${randomUUID()}.${extension}`);
  await promisify(execFile)('ffmpeg', ['-v', 'error', ...args.split(' '), file]);
  return readFileSync(file);
}

export const tone = (extension: string, options = '-t 2') => encoded(extension, `-f lavfi -i sine=440 ${options}`);

/** With a name and a type that are both wrong, which must not matter. */
export function upload(user: User, content: Buffer) {
  return user.post('/v1/agent/attachments').attach('file', content, { filename: 'a.html', contentType: 'text/html' });
}

export async function attach(user: User, content: Buffer) {
  return (await upload(user, content).expect(201)).body;
}

export function transcribe(user: User, content: Buffer) {
  return user.post('/v1/agent/asr/transcribe').attach('audio', content, 'voice.bin');
}

export async function download(url: string): Promise<Buffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.status} ${await response.text()}`);
  return Buffer.from(await response.arrayBuffer());
}

/** The folder of the disk store. */
export function blobFolder(server: Server): string {
  return join(server.options.cwd!, '.tercet/blobs');
}

/** The ids of the blobs that are on the server's disk. */
export function blobsOnDisk(server: Server): string[] {
  const folders = ['attachments', 'results'].map((name) => join(blobFolder(server), name));
  return folders.filter((folder) => existsSync(folder)).flatMap((folder) => readdirSync(folder));
}
