import { termsOf } from '../../platform/index.js';
import type { Source } from '../../sessions/index.js';

const MOST_SENTENCES = 50;
const MOST_SOURCES = 200;
const LEAST_SHARE = 0.7;
/** A sentence that shares no word with the question needs this many with its passage. */
const LEAST_ALONE = 3;

/** Not a short word of a language with spaces, which any passage may have. */
const saysSomething = (term: string) => !/^[a-z]{1,3}$/.test(term);
const termsIn = (text: string) => new Set(termsOf(text).filter(saysSomething));

/**
 * For an answer with no marks, as small models write them: the passages whose words it repeats. A sentence is given to the
 * one that holds most of it, provided that one holds nearly all that the sentence adds to the question.
 */
export function repeatedSources(answer: string, sources: Source[], asked: string): Source[] {
  const question = termsIn(asked.slice(0, 2000));
  const passages = sources.slice(-MOST_SOURCES).map((source) => ({ source, terms: termsIn(source.text) }));
  const found = answer.split(/[.!?:]\s|[。！？：\n]/, MOST_SENTENCES).flatMap((sentence) => {
    const said = [...termsIn(sentence.slice(0, 1000))];
    const added = said.filter((term) => !question.has(term));
    const [best] = passages
      .map(({ source, terms }) => ({ source, ofSaid: countIn(terms, said), ofAdded: countIn(terms, added) }))
      .filter(({ ofAdded }) => ofAdded > 0 && ofAdded >= LEAST_SHARE * added.length)
      .filter(({ ofSaid, ofAdded }) => ofSaid > ofAdded || ofAdded >= LEAST_ALONE)
      .sort((a, b) => b.ofSaid - a.ofSaid);
    return best?.source ?? [];
  });
  return [...new Set(found)];
}

function countIn(terms: Set<string>, wanted: string[]): number {
  return wanted.filter((term) => terms.has(term)).length;
}
