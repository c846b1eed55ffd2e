export const DOCUMENT_TYPES = {
  pdf: 'application/pdf',
  docx: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  pptx: 'application/vnd.openxmlformats-officedocument.presentationml.presentation',
  csv: 'text/csv',
  html: 'text/html',
  markdown: 'text/markdown',
  text: 'text/plain',
};

export type DocumentFormat = keyof typeof DOCUMENT_TYPES;

/** A page, a slide or a sheet, or all of a document that has none. A table's rows are lines that begin with `|`. */
export interface DocumentPage {
  /** From 1. */
  number: number | null;
  sheet?: string;
  text: string;
  /** It is a picture, with little or no text to extract. */
  scanned?: true;
}

export interface DocumentText {
  format: DocumentFormat;
  /** The one that it gives itself. */
  title?: string | undefined;
  pages: DocumentPage[];
}

export function charsOf(pages: DocumentPage[]): number {
  return pages.reduce((sum, { text }) => sum + text.length, 0);
}
