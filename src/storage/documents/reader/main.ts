import { readFile, writeFile } from 'node:fs/promises';
import { Worker } from 'node:worker_threads';
import { storableText } from '../../../platform/text/index.js';
import { charsOf, type DocumentText } from '../document.js';
import { checkPageCount, type ReaderJob, type ReaderReply, tooMuchText, Unreadable } from './job.js';

// The program that reads one document. It loads only the libraries for that one's format.

async function read({ type, file, render, limits }: ReaderJob): Promise<DocumentText | string[]> {
  const bytes = await readFile(file);
  if (render) return (await import('./pdf.js')).drawPdf(bytes, render, file);
  const { format, title, pages } =
    type === 'pdf'
      ? (await import('./pdf.js')).readPdf(bytes, limits)
      : type === 'office'
        ? await (await import('./office.js')).readOffice(bytes, limits)
        : await (await import('./text.js')).readText(bytes, type);
  checkPageCount(pages.length, limits);
  if (charsOf(pages) > limits.documentChars) throw tooMuchText(limits);
  const filled = pages
    .map((page) => ({ ...page, text: storableText(page.text.replace(/\r\n?/g, '\n').trim()) }))
    .filter(({ text, scanned }) => text !== '' || scanned);
  if (filled.length === 0) throw new Unreadable('The document has no text.');
  return { format, title: title && storableText(title), pages: filled };
}

function refusalOf(error: unknown): ReaderReply<never> {
  if ((error as NodeJS.ErrnoException).syscall || (error as NodeJS.ErrnoException).code === 'ERR_MODULE_NOT_FOUND')
    throw error;
  const { code, message } =
    error instanceof Unreadable ? error : new Unreadable('The document is cut off or damaged. Send the whole file.');
  return { code, message };
}

const job = JSON.parse(process.argv[2]!) as ReaderJob;
new Worker(new URL('./watchdog.js', import.meta.url), { workerData: job.limits }).unref();
await writeFile(job.replyFile, JSON.stringify(await read(job).then((result) => ({ result }), refusalOf)));
