import { type Limits, TercetError } from '../../platform/index.js';

/** Whatever a client sends for the model to read has the limit of a message. */
export function checkSize(what: string, chars: number, { messageChars }: Limits): void {
  if (chars <= messageChars) return;
  throw new TercetError(
    'TOO_LARGE',
    `${what} has ${chars} characters, and may have ${messageChars} (limits.messageChars).`,
  );
}

export function checkLength(field: string, { length }: unknown[], { listItems }: Limits): void {
  if (length <= listItems) return;
  throw new TercetError('TOO_LARGE', `${field} has ${length} items, and may have ${listItems} (limits.listItems).`);
}
