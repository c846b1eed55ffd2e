import type { ErrorCode, Limits } from '../../../platform/index.js';
import type { TextFormat } from '../document-type.js';

export interface ReaderJob {
  type: 'pdf' | 'office' | TextFormat;
  file: string;
  replyFile: string;
  /** Pages to draw, in place of reading the text. */
  render?: number[];
  limits: Limits;
}

export type ReaderReply<Result> = { result: Result } | { code: ErrorCode; message: string };

/** What the watchdog prints before it ends the process. */
export const OUT_OF_MEMORY = 'tercet: too much memory';

/** Its message is for the sender. */
export class Unreadable extends Error {
  constructor(
    message: string,
    readonly code: ErrorCode = 'BAD_USER_INPUT',
  ) {
    super(message);
  }
}

export function tooMuchText({ documentChars }: Limits): Unreadable {
  return new Unreadable(`The document has more than ${documentChars} characters (limits.documentChars).`, 'TOO_LARGE');
}

export function checkPageCount(count: number, { documentPages }: Limits): void {
  if (count <= documentPages) return;
  throw new Unreadable(
    `The document has ${count} pages, and may have ${documentPages} (limits.documentPages).`,
    'TOO_LARGE',
  );
}
