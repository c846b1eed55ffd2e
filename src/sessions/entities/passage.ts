/** A part of a document, as it was when it was found. It is stored in messages, cards and events. */
export interface Passage {
  text: string;
  /** The number of its page, slide or sheet. */
  page: number | null;
  sheet: string | null;
  /** Its place among the document's passages, from 0. */
  position: number;
  /** One that is `attached` has the attachment's id as its id and key. */
  document: { id: string; key: string; title: string; url: string | null; attached: boolean };
}

/** A passage that a model was given, and may cite as `[mark]`. No two in a conversation have the same mark. */
export interface Source extends Passage {
  mark: number;
}

/** A document that came with a message. */
export interface MessageDocument {
  id: string;
  name: string;
  /** The number of its last page that is not blank, if it has pages. */
  pages: number | null;
  /** All of its text. Null if it is too long to be given whole. */
  sources: Source[] | null;
  /** The pages that are pictures. The first of them go with the message, as `imageIds`. */
  scannedPages: number[];
  imageIds: string[];
}
