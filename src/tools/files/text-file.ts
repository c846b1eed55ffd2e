import { randomUUID } from 'node:crypto';
import { access, chmod, constants, lstat, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { ToolError } from '../tool-error.js';
import { applyEdits, type Edit } from './apply-edits.js';
import type { Place } from './folder.js';

const MOST_BYTES = 10 * 1024 * 1024;

export interface TextFile {
  bytes: Buffer;
  text: string;
  mode: number;
}

export async function readTextFile({ real, path }: Place): Promise<TextFile> {
  const stats = await lstat(real);
  if (stats.isDirectory()) throw new ToolError(`"${path}" is a folder. Use list_files.`);
  if (!stats.isFile()) throw new ToolError(`"${path}" is not an ordinary file.`);
  if (stats.size > MOST_BYTES) throw new ToolError(`"${path}" has ${stats.size} bytes; the most is ${MOST_BYTES}.`);
  const bytes = await readFile(real);
  const text = legacyHookDecode(bytes);
  if (text.includes('\0')) throw new ToolError(`"${path}" is a binary file of ${bytes.length} bytes, not text.`);
  return { bytes, text, mode: stats.mode };
}

export async function assertAbsent({ real, path }: Place): Promise<void> {
  if (await lstat(real).catch(() => null)) throw new ToolError(`"${path}" already exists. Use edit_file to change it.`);
}

export async function createTextFile({ real }: Place, text: string): Promise<void> {
  await mkdir(dirname(real), { recursive: true });
  await writeFile(real, text, { flag: 'wx' });
}

/** The file's new bytes. Those outside the edits stay as they are. */
export function editedBytes({ bytes, text }: TextFile, edits: Edit[]): Buffer {
  const edited = applyEdits(text, edits);
  if (encodeLike(bytes, text).equals(bytes)) return encodeLike(bytes, edited);

  // Some bytes are not Unicode, and writing the text back would lose them. ASCII can still be changed byte for byte.
  if (/\P{ASCII}/u.test(JSON.stringify(edits))) {
    throw new ToolError('The file is not in UTF-8 or UTF-16, so an edit may hold only ASCII. Nothing was changed.');
  }
  return Buffer.from(applyEdits(bytes.toString('binary'), edits), 'binary');
}

function encodeLike(original: Buffer, text: string): Buffer {
  const marked = getBOMEncoding(original);
  if (!marked) return Buffer.from(text);
  const bytes = Buffer.from(`\uFEFF${text}`, marked === 'utf-8' ? marked : 'utf-16le');
  return marked === 'utf-16be' ? bytes.swap16() : bytes;
}

/** Writes beside the file and renames, so that a crash leaves the old text or the new. */
export async function replaceTextFile({ real }: Place, bytes: Buffer, mode: number): Promise<void> {
  await access(real, constants.W_OK);
  const draft = join(dirname(real), `.tercet-${randomUUID()}`);
  try {
    await writeFile(draft, bytes, { flag: 'wx', mode: 0o600 });
    await chmod(draft, mode);
    await rename(draft, real);
  } finally {
    await rm(draft, { force: true });
  }
}
