import { beginningOf } from '../../platform/index.js';
import { ToolError } from '../tool-error.js';

export interface Edit {
  line_number: number;
  original_text: string;
  new_text: string;
}

interface Line {
  text: string;
  /** Where it begins in the file. */
  offset: number;
  /** Empty on the last line. */
  ending: string;
}

/** Line numbers refer to the text as it was. Every character outside the edits stays as it is. */
export function applyEdits(text: string, edits: Edit[]): string {
  const lines = linesOf(text);
  const spans = edits.map((edit) => spanOf(edit, lines)).sort((a, b) => a.from - b.from);
  let result = '';
  let done = 0;
  for (const [index, { from, to, replacement }] of spans.entries()) {
    if (from < done || from === spans[index - 1]?.from) throw new ToolError('Two edits change the same text.');
    result += text.slice(done, from) + replacement;
    done = to;
  }
  return result + text.slice(done);
}

export function splitLines(text: string): string[] {
  return text.split(/\r\n|\r|\n/);
}

function linesOf(text: string): Line[] {
  const parts = text.split(/(\r\n|\r|\n)/);
  const lines: Line[] = [];
  for (let index = 0, offset = 0; index < parts.length; index += 2) {
    const line = { text: parts[index] ?? '', ending: parts[index + 1] ?? '', offset };
    lines.push(line);
    offset += line.text.length + line.ending.length;
  }
  return lines;
}

function spanOf({ line_number: number, original_text: original, new_text: next }: Edit, lines: Line[]) {
  const line = lines[number - 1];
  const wanted = splitLines(original);
  const span = find(wanted, lines, number - 1);
  if (!line || !span) {
    const elsewhere = original ? lines.findIndex((_, index) => find(wanted, lines, index)) : -1;
    const actual = line ? `is ${JSON.stringify(beginningOf(line.text, 200))}` : 'is past the end of the file';
    const hint = elsewhere >= 0 ? `original_text is at line ${elsewhere + 1}.` : 'Read the file again.';
    throw new ToolError(`Line ${number} ${actual}, which does not match original_text. ${hint} Nothing was changed.`);
  }
  if (original && wanted.length === 1 && line.text.indexOf(original) !== line.text.lastIndexOf(original)) {
    throw new ToolError(`original_text is in line ${number} more than once. Give the whole line.`);
  }
  return { ...span, replacement: splitLines(next).join(line.ending || lines[0]?.ending || '\n') };
}

/** Where the wanted lines lie, if they begin within the line at `index`. */
function find(wanted: string[], lines: Line[], index: number): { from: number; to: number } | undefined {
  const [first, last] = [lines[index], lines[index + wanted.length - 1]];
  const [head = '', tail = ''] = [wanted[0], wanted.at(-1)];
  if (!first || !last) return undefined;
  if (wanted.length === 1) {
    const column = head || !first.text ? first.text.indexOf(head) : -1;
    return column < 0 ? undefined : { from: first.offset + column, to: first.offset + column + head.length };
  }
  const fits =
    first.text.endsWith(head) &&
    last.text.startsWith(tail) &&
    wanted.slice(1, -1).every((text, step) => text === lines[index + 1 + step]?.text);
  return fits ? { from: first.offset + first.text.length - head.length, to: last.offset + tail.length } : undefined;
}
