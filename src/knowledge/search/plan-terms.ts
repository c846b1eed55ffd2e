import type { Sql } from '../../platform/index.js';
import { keyIn } from '../documents/collection.js';
import { weightOf } from '../passages/bm25.js';

/** A term with fewer postings than this is counted exactly, and any other to within about 6%. */
const SAMPLE = 256;
const IDS = 2 ** 63;
/** How many postings a search reads in order to find its candidates. */
const BUDGET = 20_000;

export interface Totals {
  passages: number;
  terms: number;
}

export interface PlannedTerm {
  key: string;
  weight: number;
  /** How many of its postings to read. A common term with none still counts in the scores of what the others find. */
  reads: number;
}

const SAMPLE_POSTINGS = `
  SELECT sample.count::integer, sample.last::float8 FROM unnest($1::bigint[]) WITH ORDINALITY wanted (term, place), LATERAL (
    SELECT count(*), max("passageId") AS last
    FROM (SELECT "passageId" FROM tercet.posting WHERE term = wanted.term ORDER BY "passageId" LIMIT ${SAMPLE}) first
  ) sample ORDER BY place`;

/** Weighs a query's terms over these collections together, and spends the budget on the rarest. */
export async function planTerms(
  sql: Sql,
  terms: string[],
  collectionIds: string[],
  { passages }: Totals,
): Promise<PlannedTerm[]> {
  const wanted = terms.flatMap((term) => collectionIds.map((id) => ({ term, key: keyIn(id, term) })));
  const samples = await sql.query<{ count: number; last: number }>(SAMPLE_POSTINGS, [wanted.map(({ key }) => key)]);
  const lists = wanted
    .map((list, at) => {
      const { count, last } = samples[at]!;
      return { ...list, size: count < SAMPLE ? count : Math.max(SAMPLE, ((SAMPLE - 1) * IDS) / last) };
    })
    .filter(({ size }) => size > 0)
    .sort((a, b) => a.size - b.size);

  const spread = new Map<string, number>();
  for (const { term, size } of lists) spread.set(term, (spread.get(term) ?? 0) + size);
  let left = BUDGET;
  return lists.map(({ term, key, size }, at) => {
    const reads = size <= left || at === 0 ? BUDGET : 0;
    left -= size;
    return { key, weight: weightOf(spread.get(term)!, passages), reads };
  });
}
