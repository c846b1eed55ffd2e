/** Postgres refuses U+0000 and lone surrogates, and users, models and tools all send them. Each becomes U+FFFD. */
export function storableText(text: string): string {
  return text.toWellFormed().replaceAll('\0', '\uFFFD');
}

/** The value as plain JSON, with every key and string storable. Throws on a BigInt or a cycle. */
export function storableJson<T>(value: T): T {
  const json = JSON.stringify(value) ?? 'null';
  // JSON.stringify escapes exactly the characters in question. Escaped backslashes are matched so as to be skipped.
  const clean = json.replace(/\\\\|\\u(?:0000|d[89a-f][0-9a-f]{2})/g, (found) => (found === '\\\\' ? found : '\uFFFD'));
  return JSON.parse(clean) as T;
}

/** At most `length` UTF-16 units from the start, never half a character. */
export function beginningOf(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '');
}

/** The same, with "…" if anything was cut. */
export function shortened(text: string, length: number): string {
  return text.length <= length ? text : `${beginningOf(text, length)}…`;
}
