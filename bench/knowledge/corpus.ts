import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Corpus {
  /** A paragraph's key is its number. It has no title, which would give its article away. */
  documents: { key: string; title: string; text: string }[];
  questions: { text: string; key: string }[];
}

interface Squad {
  data: { paragraphs: { context: string; qas: { question: string }[] }[] }[];
}

export function readXquad(folder: string, language: string): Corpus {
  const { data } = JSON.parse(readFileSync(join(folder, `xquad.${language}.json`), 'utf8')) as Squad;
  const paragraphs = data.flatMap((article) => article.paragraphs);
  return {
    documents: paragraphs.map(({ context }, at) => ({ key: String(at), title: '-', text: context })),
    questions: paragraphs.flatMap(({ qas }, at) => qas.map(({ question }) => ({ text: question, key: String(at) }))),
  };
}

export function seeded(seed: number): () => number {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** Words drawn at random from the corpus, so that each is as common as it is there. */
export function writerOf({ documents }: Corpus): (bytes: number) => string {
  const words = documents.flatMap(({ text }) => text.match(/[A-Za-z0-9]+/g) ?? []);
  const random = seeded(1);
  return (bytes) => {
    let text = '';
    while (text.length < bytes) text += `${words[Math.floor(random() * words.length)]} `;
    return `${text.trim()}.`;
  };
}
