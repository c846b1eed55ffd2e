import type { Attributes, OfficePackage } from './package.js';

interface Level {
  start: number;
  format: string;
  /** Such as `%1.%2`. */
  pattern: string;
}

interface Place {
  numId?: string | undefined;
  level?: number | undefined;
}

const LEVELS = 9;
const ROMAN = { m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 };

const valueIn = (attributes: Attributes, name = 'val') => attributes[`w:${name}`];

/** Word stores no paragraph's number, only the rules. A clause is looked for by its number, so they are counted here. */
export class WordNumbering {
  private readonly lists = new Map<string, { levels: Level[]; counts: number[] }>();
  /** `restarts` are by level, and apply when the number is first used. */
  private readonly numbers = new Map<string, { listId: string; restarts: number[] }>();
  private readonly styles = new Map<string, Place>();

  constructor(office: OfficePackage) {
    if (office.parts['word/numbering.xml']) this.readLists(office);
    if (office.parts['word/styles.xml']) this.readStyles(office);
  }

  /** Call it for each paragraph in turn, with the XML of its properties. Empty if it is in no list. */
  labelOf(properties: string): string {
    const own = (name: string) => new RegExp(`<w:${name} w:val="([^"]*)"`).exec(properties)?.[1];
    const inherited = this.styles.get(own('pStyle') ?? '');
    const number = this.numbers.get(own('numId') ?? inherited?.numId ?? '');
    const depth = Number(own('ilvl') ?? inherited?.level ?? 0);
    const { levels = [], counts = [] } = this.lists.get(number?.listId ?? '') ?? {};
    const level = levels[depth];
    if (!number || !level || depth >= LEVELS) return '';
    if (level.format === 'bullet') return '-';
    counts[depth] = number.restarts[depth] ?? (counts[depth] ?? level.start - 1) + 1;
    counts.length = depth + 1;
    Reflect.deleteProperty(number.restarts, depth);
    return level.pattern.replace(/%(\d)/g, (_, digit: string) => {
      const { start = 1, format = '' } = levels[Number(digit) - 1] ?? {};
      return written(counts[Number(digit) - 1] ?? start, format);
    });
  }

  private readLists(office: OfficePackage): void {
    let [levels, restarts, depth]: [Level[], number[], number] = [[], [], 0];
    let numId = '';
    office.visit('word/numbering.xml', {
      open: (name, attributes) => {
        const value = valueIn(attributes) ?? '';
        if (name === 'abstractNum')
          this.lists.set(valueIn(attributes, 'abstractNumId') ?? '', { levels: (levels = []), counts: [] });
        if (name === 'num') [numId, levels, restarts] = [valueIn(attributes, 'numId') ?? '', [], []];
        if (name === 'abstractNumId') this.numbers.set(numId, { listId: value, restarts });
        if (name === 'lvl' || name === 'lvlOverride') depth = Number(valueIn(attributes, 'ilvl'));
        if (name === 'lvl') levels[depth] = { start: 0, format: 'decimal', pattern: '' };
        if (name === 'startOverride') restarts[depth] = Number(value);
        const field = { start: { start: Number(value) }, numFmt: { format: value }, lvlText: { pattern: value } }[name];
        Object.assign(levels[depth] ?? {}, field);
      },
    });
  }

  private readStyles(office: OfficePackage): void {
    let style: Place = {};
    office.visit('word/styles.xml', {
      open: (name, attributes) => {
        if (name === 'style') this.styles.set(valueIn(attributes, 'styleId') ?? '', (style = {}));
        if (name === 'numId') style.numId = valueIn(attributes);
        if (name === 'ilvl') style.level = Number(valueIn(attributes));
      },
    });
  }
}

function written(count: number, format: string): string {
  if (count < 1 || count > 4000) return String(count);
  let text = format === 'none' ? '' : String(count);
  if (format.endsWith('Letter')) text = String.fromCharCode(97 + ((count - 1) % 26)).repeat(Math.ceil(count / 26));
  if (format.endsWith('Roman')) text = roman(count);
  return format.startsWith('upper') ? text.toUpperCase() : text;
}

function roman(count: number): string {
  const [letters, value] = Object.entries(ROMAN).find(([, worth]) => worth <= count) ?? [];
  return letters ? letters + roman(count - value!) : '';
}
