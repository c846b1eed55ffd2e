import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import { access, chmod, constants, lstat, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ToolError } from '../tool-error.js';
import type { Place } from './folder.js';

const MOST_BYTES = 10 * 1024 * 1024;

type Encoding = 'utf8' | 'utf16le' | 'utf16be' | 'latin1';

export interface TextFile {
  /** Without the byte order mark. */
  text: string;
  bom: boolean;
  encoding: Encoding;
  mode: number;
}

export async function readTextFile({ real, path }: Place): Promise<TextFile> {
  const stats = await lstat(real);
  if (stats.isDirectory()) throw new ToolError(`"${path}" is a folder. Use list_files.`);
  if (!stats.isFile()) throw new ToolError(`"${path}" is not an ordinary file.`);
  if (stats.size > MOST_BYTES) throw new ToolError(`"${path}" has ${stats.size} bytes; the most is ${MOST_BYTES}.`);
  const bytes = await readFile(real);
  const encoding = encodingOf(bytes);
  const text = encoding === 'utf16be' ? bytes.swap16().toString('utf16le') : bytes.toString(encoding);
  if (text.includes('\0')) throw new ToolError(`"${path}" is a binary file of ${bytes.length} bytes, not text.`);
  const bom = text.startsWith('\uFEFF');
  return { text: bom ? text.slice(1) : text, bom, encoding, mode: stats.mode };
}

export async function assertAbsent({ real, path }: Place): Promise<void> {
  if (await lstat(real).catch(() => null)) throw new ToolError(`"${path}" already exists. Use edit_file to change it.`);
}

export async function createTextFile({ real }: Place, text: string): Promise<void> {
  await mkdir(dirname(real), { recursive: true });
  await writeFile(real, text, { flag: 'wx' });
}

export function encode({ text, bom, encoding }: TextFile): Buffer {
  const whole = bom ? `\uFEFF${text}` : text;
  if (encoding === 'latin1' && /[\u0100-\uFFFF]/.test(text)) {
    throw new ToolError('The file is not in Unicode, and its encoding cannot hold the new text.');
  }
  return encoding === 'utf16be' ? Buffer.from(whole, 'utf16le').swap16() : Buffer.from(whole, encoding);
}

/** Writes beside the file and renames, so that a crash leaves the old text or the new. */
export async function replaceTextFile({ real }: Place, file: TextFile): Promise<void> {
  await access(real, constants.W_OK);
  const draft = join(dirname(real), `.tercet-${randomUUID()}`);
  try {
    await writeFile(draft, encode(file), { flag: 'wx', mode: 0o600 });
    await chmod(draft, file.mode);
    await rename(draft, real);
  } finally {
    await rm(draft, { force: true });
  }
}

function encodingOf(bytes: Buffer): Encoding {
  const mark = bytes.length % 2 === 0 ? bytes.toString('hex', 0, 2) : '';
  if (mark === 'fffe') return 'utf16le';
  if (mark === 'feff') return 'utf16be';
  // Latin-1 gives back every byte as it was, whatever the real encoding is.
  return isUtf8(bytes) ? 'utf8' : 'latin1';
}
