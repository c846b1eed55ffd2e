import type { Limits } from '../../../platform/index.js';
import { storableText } from '../../../platform/text/index.js';
import type { DocumentPage } from '../document.js';
import { type CellFormats, readFormats } from './cell-formats.js';
import { tooMuchText } from './job.js';
import type { Attributes, OfficePackage } from './package.js';
import { tableText } from './table.js';

const NAME_CHARS = 100;

const isOn = (value: string | undefined) => value === '1' || value === 'true';

interface Workbook {
  strings: string[];
  show: CellFormats;
  /** Throws once the sheets have too much text, long before they have too little memory. */
  count(text: string): void;
}

/** Each sheet that is not hidden, with its values as it shows them. */
export function readSheets(office: OfficePackage, path: string, limits: Limits): DocumentPage[] {
  const linked = office.linkedFrom(path);
  const sheets: { sheet: string; path: string }[] = [];
  let from1904 = false;
  office.visit(path, {
    open(name, attributes) {
      const { state = 'visible', date1904 } = attributes;
      if (name === 'workbookPr') from1904 ||= isOn(date1904);
      if (name === 'sheet' && state === 'visible')
        sheets.push({
          sheet: storableText(attributes.name?.slice(0, NAME_CHARS) ?? ''),
          path: linked(attributes).path,
        });
    },
  });

  const partOf = (type: string) => office.relationshipsOf(path).find((part) => part.type === type)?.path;
  let chars = 0;
  const workbook: Workbook = {
    strings: readStrings(office, partOf('sharedStrings')),
    show: readFormats(office, partOf('styles'), from1904),
    count(text) {
      if ((chars += text.length) > limits.documentChars) throw tooMuchText(limits);
    },
  };
  return sheets.map(({ sheet, path: part }, index) => ({
    number: index + 1,
    sheet,
    text: tableText(readCells(office, part, workbook)),
  }));
}

/** `rPh` is the reading aid that Japanese Excel stores beside a text. */
const isShownText = (within: string[]) => within.at(-1) === 't' && within.at(-2) !== 'rPh';

const unescaped = (text: string) =>
  text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

function readStrings(office: OfficePackage, path: string | undefined): string[] {
  const strings: string[] = [];
  if (!path || !office.parts[path]) return strings;
  office.visit(path, {
    open(name) {
      if (name === 'si') strings.push('');
    },
    text(text, within) {
      if (isShownText(within)) strings[strings.length - 1] += text;
    },
  });
  return strings;
}

function readCells(office: OfficePackage, path: string, workbook: Workbook): string[][] {
  const rows: string[][] = [];
  const hidden: Attributes[] = [];
  let cell: Attributes = {};
  let [value, formula, column] = ['', '', -1];
  office.visit(path, {
    open(name, attributes) {
      if (name === 'col' && isOn(attributes.hidden)) hidden.push(attributes);
      if (name === 'row') {
        column = -1;
        // Programs write a million empty rows that only have a style.
        if (rows.at(-1)?.length !== 0) rows.push([]);
      }
      if (name === 'c') [cell, value, formula, column] = [attributes, '', '', columnOf(attributes.r) ?? column + 1];
    },
    text(text, within) {
      if (within.at(-1) === 'v' || isShownText(within)) value += text;
      else if (within.at(-1) === 'f') formula += text;
    },
    close(name) {
      if (name !== 'c' || hidden.some(({ min, max }) => column + 1 >= Number(min) && column < Number(max))) return;
      // A file that a program wrote may hold a formula that was never worked out.
      const shown = value ? shownValue(value, cell, workbook) : formula && cell.t !== 'str' ? `=${formula}` : '';
      workbook.count(shown);
      if (shown) rows.at(-1)![column] = shown;
    },
  });
  return rows;
}

function shownValue(value: string, { t: type = 'n', s: style }: Attributes, { strings, show }: Workbook): string {
  if (type === 'n') return show(Number(value), Number(style ?? 0));
  if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
  return unescaped(type === 's' ? strings[Number(value)]! : value);
}

function columnOf(reference: string | undefined): number | undefined {
  const letters = /^[A-Z]{1,3}/.exec(reference ?? '')?.[0];
  return letters ? Array.from(letters).reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1 : undefined;
}
