import { shortened } from '../../platform/index.js';
import { type Card, card } from '../card.js';
import { type Edit, splitLines } from './apply-edits.js';

const SHOWN_CHARS = 2000;

export function listCard(directory: string, { entries, truncated }: { entries: string[]; truncated: boolean }): Card {
  const lines = truncated ? [...entries, 'There are more. Ask for a smaller part.'] : entries;
  return card({
    type: 'file_list_card.v1',
    data: { directory, entries, truncated },
    text: lines.join('\n') || 'No files.',
  });
}

/** The model gets numbered lines, which it needs for an edit. */
export function contentCard(path: string, text: string): Card {
  const lines = splitLines(text);
  if (lines.at(-1) === '') lines.pop();
  const content = lines.map((line, index) => `${index + 1}| ${line}`).join('\n');
  const shown = shortened(text, SHOWN_CHARS);
  return card({ type: 'file_card.v1', data: { path, content }, text: shown || `${path} is empty.` });
}

export function createPreview(path: string, content: string): Card {
  return changeCard({ path, change: 'create', state: 'proposed', content }, `Create ${path}:\n${content}`);
}

export function editPreview(path: string, edits: Edit[]): Card {
  const marked = (mark: string, text: string) => splitLines(text).map((line) => `${mark} ${line}`);
  const lines = edits.flatMap((edit) => [
    `Line ${edit.line_number}:`,
    ...marked('-', edit.original_text),
    ...marked('+', edit.new_text),
  ]);
  return changeCard({ path, change: 'edit', state: 'proposed', edits }, [`Edit ${path}:`, ...lines].join('\n'));
}

export function doneCard(path: string, change: 'create' | 'edit'): Card {
  return changeCard({ path, change, state: 'done' }, `${change === 'create' ? 'Created' : 'Edited'} ${path}.`);
}

function changeCard(data: object, text: string): Card {
  return card({ type: 'file_change_card.v1', data, text });
}
