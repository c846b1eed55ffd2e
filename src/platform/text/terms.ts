import { stemmer } from 'stemmer';
import { LRUCache } from '../memory-cache.js';

const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const LETTER = String.raw`[\p{L}\p{M}\p{N}]`;
const WORD = new RegExp(`((?:(?=${LETTER})[${UNSPACED}])+)|(?:(?![${UNSPACED}])${LETTER})+`, 'gu');
const CASE_CHANGE = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;

const LATIN_ACCENTS = /(?<=\p{sc=Latin})\p{M}+/gu;
const LONGEST_WORD = 100;

const termsOfWords = new LRUCache<string, string[]>({ max: 20_000, memoMethod: termsOfWord });

/** What a text is found by. The terms of indexed documents are stored, so a change here needs them indexed again. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const [word, unspaced] of text.normalize('NFKC').matchAll(WORD)) {
    for (const term of unspaced ? charactersAndPairs(unspaced) : termsOfWords.memo(word.slice(0, LONGEST_WORD)))
      terms.push(term);
  }
  return terms;
}

/** The whole word too, so that "github" finds "GitHub". */
function termsOfWord(word: string): string[] {
  const parts = [...new Set([word, ...word.split(CASE_CHANGE)])];
  return parts.map((part) => stemmer(part.toLowerCase().normalize('NFD').replace(LATIN_ACCENTS, '').normalize()));
}

/** For a search of raw text: the part of each word that its other forms share, or pairs where there are no spaces. */
export function stemsOf(text: string): string[] {
  return [...text.normalize().toLowerCase().matchAll(WORD)].flatMap(([word, unspaced]) => {
    if (unspaced) return charactersAndPairs(unspaced).filter((part) => Array.from(part).length > 1 || part === word);
    const stem = stemmer(word);
    return word.startsWith(stem) ? stem : stem.slice(0, -1);
  });
}

/** Needs no dictionary, so the terms do not depend on the version of Node. */
function charactersAndPairs(run: string): string[] {
  const characters = Array.from(run);
  return [...characters, ...characters.slice(1).map((second, index) => characters[index] + second)];
}
