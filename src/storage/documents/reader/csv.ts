import Papa from 'papaparse';
import { Unreadable } from './job.js';
import { tableText } from './table.js';

/** Of two that fit as well, the earlier: a comma is also found in numbers. */
const DELIMITERS = ['\t', ';', ',', '|'];
const EXCEL_HINT = /^"?sep=(.)"?\n/i;

/** Values stay as they are written. */
export function readCsv(written: string): string {
  const lines = written.replace(/\r\n?/g, '\n');
  const text = lines.replace(EXCEL_HINT, '');
  const delimiter = EXCEL_HINT.exec(lines)?.[1] ?? delimiterOf(text);
  const { data, errors } = Papa.parse<string[]>(text, { delimiter });
  // Past such a quote, rows would be run together.
  const stray = errors.find(({ type }) => type === 'Quotes');
  if (stray)
    throw new Unreadable(
      `The CSV is damaged: a quote in row ${(stray.row ?? 0) + 1} is not closed at the end of its field.`,
    );
  return tableText(data);
}

/** The one that gives the most rows one width. The library's own guess is misled by a title above the header. */
function delimiterOf(text: string): string {
  const fits = DELIMITERS.map((delimiter) => {
    const rowsByWidth = new Map<number, number>();
    for (const { length } of Papa.parse<string[]>(text.slice(0, 100_000), { delimiter, preview: 200 }).data) {
      if (length > 1) rowsByWidth.set(length, (rowsByWidth.get(length) ?? 0) + 1);
    }
    return Math.max(0, ...rowsByWidth.values());
  });
  return DELIMITERS[fits.indexOf(Math.max(...fits))]!;
}
