import { compareNumber, isNumber } from 'lossless-json';
import { closingQuoteOf } from './json-text.js';

// A quote, or a number that is long or has an exponent. Any other number fits a double.
const TOKEN = /"|(?<![^\s,:[])-?\d(?:[\d.]{15}|[\d.]{0,14}[eE])[\d.eE+-]*/g;
const SUSPECT = /(?:^|[,:[])\s*-?\d(?:[\d.]{15}|[\d.]{0,14}[eE])/;

/**
 * `JSON.parse`, except that a number which it would round becomes a string of the digits as they were written. The result is
 * plain JSON, so it stays exact through `JSON.stringify`, Postgres and a browser.
 */
export function parseLossless(json: string): unknown {
  // The library's own parser builds strings a character at a time, which a body with an image in it cannot afford.
  const value: unknown = JSON.parse(json);
  const exact = quoteLongNumbers(json);
  return exact === json ? value : JSON.parse(exact);
}

/** The same JSON text with quotes around each number that a double cannot hold, for a parser that is not ours. */
export function quoteLongNumbers(json: string): string {
  if (!SUSPECT.test(json)) return json;
  const tokens = new RegExp(TOKEN);
  let quoted = '';
  let copied = 0;
  for (let found = tokens.exec(json); found; found = tokens.exec(json)) {
    const { 0: token, index } = found;
    if (token === '"') tokens.lastIndex = closingQuoteOf(json, index) + 1;
    if (token === '"' || !isLongNumber(token)) continue;
    quoted += `${json.slice(copied, index)}"${token}"`;
    copied = index + token.length;
  }
  return quoted + json.slice(copied);
}

/** Whether the text is a JSON number that would be another number as a double. */
export function isLongNumber(text: string): boolean {
  return isNumber(text) && !keepsDigits(text);
}

/** Whether the text is a JSON number that reads the same after it has been a double. */
export function keepsDigits(text: string): boolean {
  const number = Number(text);
  if (!isNumber(text) || !Number.isFinite(number)) return false;
  if (compareNumber(text, String(number)) === 0) return true;
  // C and its kin write the double 0.1 as 0.10000000000000001.
  return !Number.isInteger(number) && compareNumber(text, number.toPrecision(17)) === 0;
}
