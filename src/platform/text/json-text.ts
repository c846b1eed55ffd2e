const [QUOTE, BACKSLASH, COMMA, LIST, OBJECT] = Buffer.from('"\\,[{');

/** Parsed, the three bytes `{},` take twenty times as many, so a limit on bytes does not bound memory. */
export function hasMoreValuesThan(most: number, json: string): boolean {
  return json.length > most && countValues(json, most) > most;
}

/** An empty list or object counts twice. The count stops once it is past `most`. */
export function countValues(json: string, most: number): number {
  let count = 0;
  for (let at = 0; at < json.length && count <= most; at++) {
    const code = json.charCodeAt(at);
    if (code === QUOTE) at = closingQuoteOf(json, at);
    else if (code === COMMA || code === LIST || code === OBJECT) count++;
  }
  return count;
}

/** Where the string that opens at `start` closes. Past the end of the text if it never does. */
export function closingQuoteOf(json: string, start: number): number {
  let at = json.indexOf('"', start + 1);
  if (at < 0) return json.length;
  if (json.charCodeAt(at - 1) !== BACKSLASH) return at;
  for (at = start + 1; at < json.length; at++) {
    const code = json.charCodeAt(at);
    if (code === QUOTE) break;
    if (code === BACKSLASH) at++;
  }
  return at;
}
