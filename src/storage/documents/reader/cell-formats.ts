import { format, isDateFormat } from 'numfmt';
import type { OfficePackage } from './package.js';

/** A number as a cell of that style shows it. */
export type CellFormats = (value: number, style: number) => string;

const DAYS_FROM_1900_TO_1904 = 1462;
const DATE = 'yyyy-mm-dd';

const each = (ids: number[], pattern: string) => Object.fromEntries(ids.map((id) => [id, pattern]));

/** The formats that a file names by number alone. A date that follows the reader's own country is written as ISO 8601. */
const BUILT_IN: Record<number, string> = {
  1: '0',
  2: '0.00',
  9: '0%',
  10: '0.00%',
  11: '0.00E+00',
  12: '# ?/?',
  13: '# ??/??',
  15: 'd-mmm-yy',
  16: 'd-mmm',
  17: 'mmm-yy',
  18: 'h:mm AM/PM',
  19: 'h:mm:ss AM/PM',
  22: `${DATE} hh:mm`,
  45: 'mm:ss',
  46: '[h]:mm:ss',
  47: 'mm:ss.0',
  48: '##0.0E+0',
  ...each([3, 5, 6, 37, 38, 41, 42], '#,##0'),
  ...each([4, 7, 8, 39, 40, 43, 44], '#,##0.00'),
  ...each([20, 32], 'h:mm'),
  ...each([21, 33], 'h:mm:ss'),
  ...each([14, 27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58], DATE),
};

export function readFormats(office: OfficePackage, path: string | undefined, from1904: boolean): CellFormats {
  const patterns = { ...BUILT_IN };
  const styles: number[] = [];
  let list = '';
  if (path && office.parts[path]) {
    office.visit(path, {
      open(name, { numFmtId, formatCode }) {
        if (name === 'numFmts' || name === 'cellXfs') list = name;
        if (name === 'numFmt' && list === 'numFmts' && formatCode) patterns[Number(numFmtId)] = formatCode;
        if (name === 'xf' && list === 'cellXfs') styles.push(Number(numFmtId));
      },
      close(name) {
        if (name === list) list = '';
      },
    });
  }
  return (value, style) => {
    const pattern = patterns[styles[style] ?? 0] ?? 'General';
    // A spreadsheet keeps fifteen digits. Narrow columns round further, and would turn a long id into 1.23457E+11.
    const plain = String(Number(value.toPrecision(15)));
    if (/^(?:general|@)$/i.test(pattern)) return plain;
    const isShifted = from1904 && isDateFormat(pattern) && !/\[[hms]+\]/i.test(pattern);
    return format(pattern, isShifted ? value + DAYS_FROM_1900_TO_1904 : value, { throws: false, invalid: plain });
  };
}
