import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import { repoRoot } from '../cli.js';

const inFolder = (folder: string) => readdirSync(join(repoRoot, folder)).map((name) => join(folder, name));

export const PAGES = [
  'README.md',
  ...inFolder('docs').filter((path) => path.endsWith('.md')),
  ...inFolder('examples')
    .flatMap(inFolder)
    .filter((path) => path.endsWith('README.md')),
];

/** The page's Markdown tokens of one type, at any depth. */
export function tokensOf(page: string, type: string) {
  const found = [];
  void marked.walkTokens(marked.lexer(readFileSync(join(repoRoot, page), 'utf8')), (token) => {
    if (token.type === type) found.push(token);
  });
  return found;
}

export interface Block {
  language: string;
  text: string;
  /** From a comment on its first line. */
  file?: string;
  /** What follows the language on the fence, which Markdown does not show. CONTRIBUTING.md explains each. */
  marks: { output?: string; serves?: string; 'tested-in'?: string; 'not-run'?: string };
}

export function blocksOf(page: string): Block[] {
  return tokensOf(page, 'code').map(({ lang = '', text }) => {
    const [[language = ''] = [], ...marks] = lang.matchAll(/([\w-]+)(?:=(?:"(.*?)"|(\S+)))?/g);
    return {
      language,
      text,
      file: /^(?:\/\/|#) ([\w./-]+\.\w+)\n/.exec(text)?.[1],
      marks: Object.fromEntries(marks.map(([, name, quoted, bare]) => [name, quoted ?? bare ?? name])),
    };
  });
}
