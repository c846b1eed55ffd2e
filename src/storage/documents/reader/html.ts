import { compile, type DomNode, type FormatCallback } from 'html-to-text';
import { tableText } from './table.js';

const WIDEST_CELL = 100;
const INLINE = new Set(['a', 'b', 'strong', 'i', 'em', 'u', 'span', 'code', 'sub', 'font', 'small']);

/** Run into the line, 10² would read as 102. A footnote's number loses its brackets, in which it would pass for a mark. */
function raised(text: string): string {
  return /^\[?[\d,+−-]+\]?$/.test(text.trim()) ? `^${text.trim().replace(/[[\]]/g, '')}` : text;
}

function textOf({ type, name = '', data = '', children }: DomNode): string {
  if (type !== 'tag') return type === 'text' ? data : '';
  const text = children.map(textOf).join('');
  if (name === 'sup') return raised(text);
  return INLINE.has(name) ? text : ` ${text} `;
}

function find(node: DomNode, ...names: string[]): DomNode[] {
  return (node.children ?? []).flatMap((child) => (names.includes(child.name ?? '') ? [child] : find(child, ...names)));
}

/** A cell that spans several keeps the others in their columns. */
function cellsOf(table: DomNode): string[][] {
  const rows = find(table, 'tr');
  const grid = rows.map((): string[] => []);
  rows.forEach((row, top) => {
    let left = 0;
    for (const cell of find(row, 'td', 'th')) {
      const { colspan, rowspan } = cell.attribs as Record<string, string | undefined>;
      const [width, text] = [Math.min(Math.max(Number(colspan) || 1, 1), WIDEST_CELL), textOf(cell)];
      while (left in grid[top]!) left++;
      for (const spanned of grid.slice(top, top + Math.max(Number(rowspan) || 1, 1))) {
        for (let column = 0; column < width; column++) spanned[left + column] = column === 0 ? text : '';
      }
    }
  });
  return grid;
}

const table: FormatCallback = (element, walk, builder) => {
  builder.openBlock({ leadingLineBreaks: 2, isPre: find(element, 'table').length === 0 });
  // One that holds others lays out a page, as in an email.
  if (find(element, 'table').length > 0) walk(element.children, builder);
  else
    builder.addInline(
      [...find(element, 'caption').map((caption) => textOf(caption).trim()), tableText(cellsOf(element))].join('\n'),
    );
  builder.closeBlock({ trailingLineBreaks: 2 });
};

const heading: FormatCallback = (element, walk, builder) => {
  builder.openBlock({ leadingLineBreaks: 2 });
  builder.addInline(`${'#'.repeat(Number(element.name!.slice(1)))} `);
  walk(element.children, builder);
  builder.closeBlock({ trailingLineBreaks: 2 });
};

const toText = compile({
  wordwrap: false,
  formatters: { table, heading, sup: (element, _, builder) => builder.addInline(textOf(element)) },
  selectors: [
    { selector: 'table', format: 'table' },
    { selector: 'sup', format: 'sup' },
    { selector: 'a', options: { ignoreHref: true } },
    ...['td', 'th', 'dt', 'dd'].map((selector) => ({ selector, format: 'block' })),
    ...[1, 2, 3, 4, 5, 6].map((level) => ({ selector: `h${level}`, format: 'heading' })),
    ...['head', 'title', 'img', 'svg', 'nav', 'template', 'noscript', '[hidden]'].map((selector) => ({
      selector,
      format: 'skip',
    })),
  ],
  limits: { maxInputLength: Infinity },
});

export function readHtml(html: string): { title: string | undefined; text: string } {
  const title = /<title[^>]{0,200}>([^<]{1,1000})<\/title>/i.exec(html)?.[1];
  return { title: title && toText(title), text: toText(html) };
}
