import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { addAbortSignal, type Readable } from 'node:stream';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { z } from 'zod';
import { checkWritten } from '../../platform/config/index.js';
import { messageOf } from '../../platform/text/index.js';
import { callerSchema, type WrittenCaller } from '../caller-schema.js';

export interface EvalInput {
  prompt: string;
  /** An absolute path. */
  workingDir: string;
  approve: boolean;
  agent?: string | undefined;
  caller?: WrittenCaller | undefined;
}

export class InputError extends Error {
  override readonly name = 'InputError';
}

const SILENCE_MS = 30_000;
const MOST_BYTES = 16 * 1024 * 1024;
const EXAMPLE = `Pipe in one JSON object: echo '{"prompt": "1+1?"}' | tercet --eval`;

/** 1.0.0 promises UTF-16 with no byte order mark too. JSON holds no zero byte, so the place of the first gives the order. */
const UNMARKED = ['utf-16be', 'utf-16le'];

const inputSchema = z.object({
  prompt: z.string().regex(/\S/, 'must not be empty'),
  working_dir: z.string().nullish(),
  approve: z.boolean().nullish(),
  agent: z.string().nullish(),
  caller: callerSchema.nullish(),
});

/** Reads to the end of the stream, or of a whole JSON object if the caller keeps the pipe open. */
export async function readInput(stdin: Readable, signal: AbortSignal, silenceMs = SILENCE_MS): Promise<EvalInput> {
  const silent = new InputError(`No whole input came on stdin within ${silenceMs / 1000} s. ${EXAMPLE}`);
  const silence = setTimeout(() => stdin.destroy(silent), silenceMs);
  let bytes = Buffer.alloc(0);
  try {
    for await (const chunk of addAbortSignal(signal, stdin)) {
      silence.refresh();
      bytes = Buffer.concat([bytes, chunk as Buffer]);
      if (bytes.length > MOST_BYTES) throw new InputError(`The input has more than ${MOST_BYTES} bytes.`);
      if (isWholeObject(bytes)) break;
    }
  } finally {
    clearTimeout(silence);
  }
  return parseInput(bytes);
}

export function parseInput(bytes: Uint8Array): EvalInput {
  const { value, faults } = checkWritten(inputSchema, parseJson(bytes));
  if (!value) throw new InputError(`${faults.map((fault) => fault.message).join(' ')} ${EXAMPLE}`);

  const workingDir = resolve(value.working_dir ?? '');
  if (!isFolder(workingDir))
    throw new InputError(`working_dir must be a folder that exists, and ${workingDir} is not.`);
  return {
    prompt: value.prompt,
    workingDir,
    approve: value.approve ?? false,
    agent: value.agent ?? undefined,
    caller: value.caller ?? undefined,
  };
}

function parseJson(bytes: Uint8Array): unknown {
  try {
    const text = legacyHookDecode(bytes, UNMARKED[bytes.indexOf(0)]).trim();
    if (!text) throw new Error('it is empty');
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`The input is not JSON: ${messageOf(error)}. ${EXAMPLE}`);
  }
}

function isWholeObject(bytes: Buffer): boolean {
  try {
    return bytes.subarray(-16).includes('}') && typeof parseJson(bytes) === 'object';
  } catch {
    return false;
  }
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
