import { useCallback, useState } from 'react';
import { client } from '../../kit/connection.js';
import { ErrorNotice, Loading } from '../../kit/notice.js';
import { DocumentTextDocument } from '../../kit/operations.generated.js';
import { useLoad } from '../../kit/use-load.js';
import { placeOf } from './passage-view.js';

/** One more is loaded, to know whether there are later ones. */
const SHOWN = 20;

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'center' });
}

/** A document's text as it was indexed, opened at a passage. */
export function DocumentPage({ id, position }: { id: string; position: string | undefined }) {
  const [from, setFrom] = useState(Math.floor((Number(position) || 0) / SHOWN) * SHOWN);
  const { data, error } = useLoad(useCallback(() => client.query(DocumentTextDocument, { id, from }), [id, from]));
  const { document } = data ?? {};
  const turn = (label: string, to: number) => (
    <button className="button" onClick={() => setFrom(to)}>
      {label}
    </button>
  );

  return (
    <div className="page rows">
      <h1 dir="auto">{document?.title ?? 'Document'}</h1>
      <ErrorNotice error={error} />
      {!data && !error && <Loading />}
      {document === null && <p className="empty panel">There is no such document. It may have been deleted.</p>}
      {document?.error && <p className="caution">{document.error}</p>}
      {document?.status === 'INDEXING' && <p className="muted">Its newest version is still being indexed.</p>}
      {from > 0 && turn('Earlier', from - SHOWN)}
      {document?.passages.slice(0, SHOWN).map((passage) => {
        const isCited = String(passage.position) === position;
        return (
          <section
            key={passage.position}
            className="passage panel"
            aria-current={isCited}
            ref={isCited ? reveal : undefined}
          >
            <small className="muted">{placeOf(passage)}</small>
            <p dir="auto">{passage.text}</p>
          </section>
        );
      })}
      {document && document.passages.length > SHOWN && turn('Later', from + SHOWN)}
    </div>
  );
}
