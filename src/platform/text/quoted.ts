import { beginningOf } from './storable.js';

/** Someone's input as an error message shows it: escaped, and never long. */
export function quoted(text: string): string {
  return JSON.stringify(beginningOf(text, 60));
}
