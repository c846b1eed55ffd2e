import { distance } from 'fastest-levenshtein';

/** ` Did you mean "x"?` for the known name that is a slip of the hand away, or else nothing. */
export function didYouMean(name: string, known: readonly string[]): string {
  const plain = (text: string) => text.toLowerCase().replace(/[-_ ]/g, '');
  const [best] = known
    .map((candidate) => ({ candidate, edits: distance(plain(name), plain(candidate)) }))
    .sort((a, b) => a.edits - b.edits);
  return best && best.edits <= Math.min(3, Math.ceil(name.length / 3)) ? ` Did you mean "${best.candidate}"?` : '';
}
