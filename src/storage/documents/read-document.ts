import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import type { Owner } from '../../auth/index.js';
import { badInput, FairSlots, type Limits, TercetError } from '../../platform/index.js';
import { runProgram } from '../media/run-program.js';
import type { DocumentType } from './document-type.js';
import type { DocumentText } from './document.js';
import { OUT_OF_MEMORY, type ReaderJob, type ReaderReply } from './reader/job.js';

const READER = fileURLToPath(new URL('./reader/main.js', import.meta.url));

// One at a time, and a second for someone else, so that a slow file holds up only its own sender.
const readers = new FairSlots(1, 1);

export interface Reading {
  /** The reader writes its results beside it. */
  file: string;
  owner: Owner;
  limits: Limits;
  signal?: AbortSignal | undefined;
}

/** Throws a `TercetError` that says why a document cannot be read. */
export async function readDocument(type: DocumentType, reading: Reading): Promise<DocumentText> {
  if (type !== 'encrypted-or-old-office') return runReader({ type }, reading);
  if ((await readFile(reading.file)).includes('EncryptedPackage', 0, 'utf16le')) {
    throw badInput('The document is encrypted. Save a copy without its password.');
  }
  throw new TercetError('UNSUPPORTED_MEDIA', 'The file is in an old Office format. Save it as DOCX, XLSX or PPTX.');
}

/** Returns the path of a JPEG for each of these pages of a PDF. */
export function renderPages(pages: number[], reading: Reading): Promise<string[]> {
  return runReader({ type: 'pdf', render: pages }, reading);
}

/** A process for each file: a thread's limit on memory would cover neither buffers nor WebAssembly. */
function runReader<Result>(task: Pick<ReaderJob, 'type' | 'render'>, reading: Reading): Promise<Result> {
  const { file, owner, limits, signal } = reading;
  const job: ReaderJob = { ...task, file, replyFile: `${file}.json`, limits };
  const run = async () => {
    const late = AbortSignal.timeout(limits.documentReadMs);
    const command = [process.execPath, READER, JSON.stringify(job)];
    const ended = await runProgram(command, signal ? AbortSignal.any([signal, late]) : late).catch((error: unknown) => {
      if (!late.aborted) throw error;
      throw tooHard(`takes more than ${limits.documentReadMs} ms (limits.documentReadMs)`);
    });
    if (ended?.stdout.includes(OUT_OF_MEMORY) || ended?.stderr.includes('out of memory')) {
      throw tooHard(`takes more than ${limits.documentMemoryBytes} bytes of memory (limits.documentMemoryBytes)`);
    }
    if (!ended?.succeeded) throw new Error(`The reader of documents failed. ${ended?.stderr.slice(-2000) ?? ''}`);
    const reply = JSON.parse(await readFile(job.replyFile, 'utf8')) as ReaderReply<Result>;
    if ('code' in reply) throw new TercetError(reply.code, reply.message);
    return reply.result;
  };
  return readers.run(owner, run, signal);
}

function tooHard(why: string): TercetError {
  return new TercetError('TOO_LARGE', `Reading the document ${why}. Send it in smaller parts.`);
}
