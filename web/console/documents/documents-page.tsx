import { useCallback, useRef, useState } from 'react';
import type { KnowledgeDocument } from 'tercet/client';
import { client } from '../../kit/connection.js';
import { ErrorNotice, Loading } from '../../kit/notice.js';
import type { Viewer } from '../../kit/signed-in.js';
import { useAction } from '../../kit/use-action.js';
import { useLoad } from '../../kit/use-load.js';
import { StatusBadge } from '../badge.js';
import { hrefOf } from '../route.js';
import { SearchBox } from '../search-box.js';
import { upload } from '../upload.js';
import { usePages } from '../use-pages.js';
import { DOCUMENT_FILES, PassageView } from './passage-view.js';

type Scope = KnowledgeDocument['scope'];

const EVERY_MS = 2000;
const READERS: Record<Scope, string> = { USER: 'Only you', TENANT: 'Your tenant', EVERYONE: 'Everyone' };

const loadDocuments = (after?: string) => client.documents({ first: 50, after });

export function DocumentsPage({ viewer }: { viewer: Viewer }) {
  const documents = usePages(loadDocuments, EVERY_MS);
  const action = useAction();
  const picker = useRef<HTMLInputElement>(null);
  const [scope, setScope] = useState<Scope>('USER');
  const [query, setQuery] = useState('');
  const scopes: Scope[] = viewer.tenantId ? ['USER', 'TENANT'] : ['USER', 'EVERYONE'];

  /** A file that is refused spares the others. */
  async function add(files: File[]) {
    const failures: string[] = [];
    for (const file of files) {
      await upload(file)
        .then(({ id }) => client.putDocument({ key: file.name, attachmentId: id, scope }))
        .then(documents.reload, ({ message }: Error) => failures.push(`${file.name}: ${message}`));
    }
    if (failures.length > 0) throw new Error(failures.join(' '));
  }

  const remove = ({ id, title }: KnowledgeDocument) =>
    confirm(`Delete "${title}"?`) && action.run(() => client.deleteDocument(id).then(documents.reload));

  return (
    <div className="page rows">
      <h1>Documents</h1>
      <div className="document-tools">
        <SearchBox label="Search documents" onSearch={setQuery} />
        {viewer.admin && (
          <select
            aria-label="Who can find new documents"
            value={scope}
            onChange={({ target }) => setScope(target.value as Scope)}
          >
            {scopes.map((each) => (
              <option key={each} value={each}>
                {READERS[each]}
              </option>
            ))}
          </select>
        )}
        <input
          ref={picker}
          type="file"
          accept={DOCUMENT_FILES}
          multiple
          hidden
          onChange={({ target }) => {
            const files = [...(target.files ?? [])];
            target.value = '';
            action.run(() => add(files));
          }}
        />
        <button className="button primary" disabled={action.busy} onClick={() => picker.current?.click()}>
          Add files
        </button>
      </div>
      <ErrorNotice error={action.error ?? documents.error} />
      {(action.busy || (!documents.data && !documents.error)) && <Loading />}
      {query && <Found query={query} />}
      {documents.data?.length === 0 && (
        <p className="empty panel">No documents yet. A file of the same name replaces the one before.</p>
      )}
      {!query &&
        documents.data?.map((document) => (
          <section key={document.id} className="panel row" aria-label={document.title}>
            <a href={hrefOf('documents', document.id)} dir="auto">
              {document.title}
            </a>
            <StatusBadge status={document.status} />
            <span className="muted">{document.error ?? READERS[document.scope]}</span>
            {document.mayDelete && (
              <button className="button" onClick={() => remove(document)}>
                Delete
              </button>
            )}
          </section>
        ))}
      {!query && documents.showMore && (
        <button className="button" onClick={documents.showMore}>
          Show more
        </button>
      )}
    </div>
  );
}

function Found({ query }: { query: string }) {
  const { data, error } = useLoad(useCallback(() => client.searchKnowledge(query, 10), [query]));
  return (
    <>
      <ErrorNotice error={error} />
      {data?.length === 0 && <p className="empty panel">Nothing was found.</p>}
      {data?.map((passage) => (
        <PassageView key={`${passage.document.id}/${passage.position}`} passage={passage} open />
      ))}
    </>
  );
}
