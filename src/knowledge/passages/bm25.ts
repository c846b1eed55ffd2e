import { setImmediate as breathe } from 'node:timers/promises';
import { termsOf } from '../../platform/index.js';

export const K1 = 1.2;
export const B = 0.75;

const QUERY_CHARS = 2000;
const QUERY_TERMS = 100;
const TEXTS_AT_ONCE = 50;

export function queryTermsOf(query: string): string[] {
  return [...new Set(termsOf(query.slice(0, QUERY_CHARS)))].slice(0, QUERY_TERMS);
}

export function weightOf(passagesWithTerm: number, passages: number): number {
  return Math.log(1 + (Math.max(passages - passagesWithTerm, 0) + 0.5) / (passagesWithTerm + 0.5));
}

export function countsOf(terms: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}

/** For texts that have no index. Returns those with any of the query's terms, best first. */
export async function rank<Item>(items: Item[], textOf: (item: Item) => string, query: string): Promise<Item[]> {
  const wanted = new Set(queryTermsOf(query));
  const counted: { item: Item; length: number; counts: Map<string, number> }[] = [];
  for (const item of items) {
    const terms = termsOf(textOf(item));
    counted.push({ item, length: terms.length, counts: countsOf(terms.filter((term) => wanted.has(term))) });
    if (counted.length % TEXTS_AT_ONCE === 0) await breathe();
  }
  const meanLength = counted.reduce((sum, { length }) => sum + length, 0) / items.length;
  const spread = countsOf(counted.flatMap(({ counts }) => [...counts.keys()]));
  const scoreOf = ({ length, counts }: (typeof counted)[number]) =>
    [...counts].reduce(
      (sum, [term, count]) =>
        sum + (weightOf(spread.get(term)!, items.length) * count) / (count + K1 * (1 - B + (B * length) / meanLength)),
      0,
    );
  return counted
    .filter(({ counts }) => counts.size > 0)
    .map((each) => ({ item: each.item, score: scoreOf(each) }))
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}
