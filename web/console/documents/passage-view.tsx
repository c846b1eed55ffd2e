import type { Passage } from 'tercet/client';
import { hrefOf } from '../route.js';

export const DOCUMENT_FILES = '.pdf,.docx,.xlsx,.pptx,.csv,.tsv,.html,.htm,.md,.txt';

export function placeOf({ page, sheet }: Pick<Passage, 'page' | 'sheet'>): string {
  return sheet ?? (page ? `page ${page}` : '');
}

/** A passage that an answer cites or a search found, with the way to the rest of its document. */
export function PassageView({ passage, open }: { passage: Passage; open?: boolean }) {
  const { mark, text, position, document } = passage;
  return (
    <details className="passage panel" open={open}>
      <summary dir="auto">
        {mark && <b>[{mark}] </b>}
        {[document.title, placeOf(passage)].filter(Boolean).join(', ')}
      </summary>
      <p dir="auto">{text}</p>
      <div className="actions">
        {!document.attached && <a href={hrefOf('documents', `${document.id}/${position}`)}>Show in the document</a>}
        {document.url && (
          <a href={document.url} target="_blank" rel="noreferrer">
            Open the original
          </a>
        )}
      </div>
    </details>
  );
}
