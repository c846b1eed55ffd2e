import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { pdfOf } from '../../test/support/pdf.ts';
import { type Corpus, readXquad, seeded, writerOf } from './corpus.ts';
import { type Embeddings, Server } from './server.ts';

export interface Setting {
  data: string;
  /** A new, empty one. */
  folder: string;
  embeddings: Embeddings | undefined;
  passages: number;
}

/** More than half a passage, so that each paragraph is one. */
const PARAGRAPH_BYTES = 760;
const PER_DOCUMENT = 1000;
const DIMENSIONS = 384;

const percent = (count: number, all: number) => `${((100 * count) / all).toFixed(1)}%`;
const secondsSince = (start: number) => ((performance.now() - start) / 1000).toFixed(1);

async function using(
  folder: string,
  embeddings: Embeddings | undefined,
  work: (server: Server) => Promise<void>,
): Promise<void> {
  const server = await Server.start(folder, embeddings);
  await work(server).finally(() => server.stop());
}

/** By the first five passages, one question at a time. */
async function ask(server: Server, tenant: string, questions: Corpus['questions']): Promise<string> {
  const results: { place: number; ms: number }[] = [];
  for (const { text, key } of questions) {
    const start = performance.now();
    const found = await server.search(tenant, text, 5);
    results.push({ place: found.findIndex(({ document }) => document.key === key), ms: performance.now() - start });
  }
  const share = (most: number) =>
    percent(results.filter(({ place }) => place >= 0 && place < most).length, results.length);
  const times = results.map(({ ms }) => ms).sort((a, b) => a - b);
  const at = (rank: number) => times[Math.ceil(rank * times.length) - 1]!.toFixed(0);
  return `first ${share(1)}, in five ${share(5)} of ${results.length}; p50 ${at(0.5)} ms, p95 ${at(0.95)} ms`;
}

async function quality({ data, folder, embeddings }: Setting): Promise<void> {
  const measure = async (server: Server, language: string, how: string) => {
    const { documents, questions } = readXquad(data, language);
    await server.put(language + how, documents);
    console.log(`${language}, ${how}: ${await ask(server, language + how, questions)}`);
  };
  if (embeddings) await using(folder, embeddings, (server) => measure(server, 'en', 'fused'));
  await using(folder, undefined, async (server) => {
    for (const language of ['en', 'zh']) await measure(server, language, 'keywords');
  });
}

/** A real model would take hours over so many passages, and a search takes as long on random vectors. */
async function serveRandomVectors(): Promise<Embeddings> {
  const random = seeded(2);
  const server = createServer((request, response) => {
    void json(request).then((body) => {
      const data = (body as { input: string[] }).input.map(() => ({
        embedding: Array.from({ length: DIMENSIONS }, () => Math.round(random() * 2e6 - 1e6) / 1e6),
      }));
      return response.setHeader('content-type', 'application/json').end(JSON.stringify({ data }));
    });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { model: 'random', baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

async function scale({ data, folder, embeddings, passages }: Setting): Promise<void> {
  const corpus = readXquad(data, 'en');
  const write = writerOf(corpus);
  const filler = Array.from({ length: Math.ceil(passages / PER_DOCUMENT) }, (_, at) => ({
    key: `filler-${at}`,
    text: Array.from({ length: PER_DOCUMENT }, () => write(PARAGRAPH_BYTES)).join('\n\n'),
  }));
  const few = corpus.documents.slice(0, 10);
  const measure = async (server: Server, how: string) => {
    console.log(
      `${passages} passages, ${how}: ${await ask(
        server,
        'large',
        corpus.questions.filter((_, at) => at % 3 === 0),
      )}`,
    );
    console.log(
      `a tenant with 10, ${how}: ${await ask(
        server,
        'small',
        corpus.questions.filter(({ key }) => Number(key) < few.length),
      )}`,
    );
  };
  await using(folder, embeddings && (await serveRandomVectors()), async (server) => {
    const start = performance.now();
    await server.put('large', [...corpus.documents, ...filler]);
    console.log(`${passages} passages indexed in ${secondsSince(start)} s`);
    await server.put('small', few);
    if (embeddings) await measure(server, 'fused with random vectors');
  });
  await using(folder, undefined, (server) => measure(server, 'keywords'));
}

async function pdf({ data, folder }: Setting): Promise<void> {
  const write = writerOf(readXquad(data, 'en'));
  const file = pdfOf(Array.from({ length: 300 }, (_, at) => `${write(3500)} This is leaf${at + 1}.`));
  await using(folder, undefined, async (server) => {
    let peak = server.megabytes;
    const sampling = setInterval(() => (peak = Math.max(peak, server.megabytes)), 10).unref();
    const start = performance.now();
    await server.put('pdf', [{ key: 'book', attachmentId: await server.upload('pdf', 'book.pdf', file) }]);
    const [found] = await server.search('pdf', 'leaf287', 1);
    clearInterval(sampling);
    console.log(
      `a PDF of 300 pages: searchable in ${secondsSince(start)} s and ${peak.toFixed(0)} MB; a word of page 287 is found on page ${found?.page}`,
    );
  });
}

export const MEASURES = { quality, scale, pdf };
