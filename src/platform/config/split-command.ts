const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;

/** Splits at spaces outside quotes. No shell is involved, so nothing expands. Undefined if a quote is left open. */
export function splitCommand(line: string): string[] | undefined {
  if (line.replace(WORD, '').trim()) return undefined;
  return (line.match(WORD) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}
