import { useCallback, useRef, useState } from 'react';
import type { SessionPage } from 'tercet/client';
import { client } from '../kit/connection.js';
import { ErrorNotice, Loading } from '../kit/notice.js';
import { useAction } from '../kit/use-action.js';
import { useLoad } from '../kit/use-load.js';
import { IconButton } from './icon.js';
import { hrefOf } from './route.js';
import type { Pages } from './use-pages.js';

export type Session = SessionPage['nodes'][number];

export function SessionList({ sessions, openId }: { sessions: Pages<Session>; openId: string | undefined }) {
  return (
    <div className="sessions">
      <ErrorNotice error={sessions.data ? undefined : sessions.error} />
      {!sessions.data && !sessions.error && <Loading />}
      {sessions.data?.length === 0 && <p className="muted">No chats yet.</p>}
      <ul>
        {sessions.data?.map((session) => (
          <SessionItem key={session.id} session={session} isOpen={session.id === openId} onChanged={sessions.reload} />
        ))}
      </ul>
      {sessions.showMore && (
        <button className="button" onClick={sessions.showMore}>
          Show more
        </button>
      )}
    </div>
  );
}

interface ItemProps {
  session: Session;
  isOpen: boolean;
  onChanged: () => void;
}

function SessionItem({ session: { id, title, hasNews }, isOpen, onChanged }: ItemProps) {
  const [renaming, setRenaming] = useState(false);
  const action = useAction();
  const item = useRef<HTMLLIElement>(null);

  async function remove() {
    if (!confirm(`Delete the chat "${title}"? What its tools made stays.`)) return;
    const neighbour = item.current?.nextElementSibling ?? item.current?.previousElementSibling;
    await client.deleteSession(id);
    (neighbour ?? document.querySelector('.sidebar'))?.querySelector('a')?.focus();
    if (isOpen) location.replace(hrefOf('chat'));
    onChanged();
  }

  function stopRenaming() {
    item.current?.querySelector('a')?.focus();
    setRenaming(false);
  }

  return (
    <li ref={item}>
      <a className="nav-link" href={hrefOf('chat', id)} aria-current={isOpen}>
        {hasNews && !isOpen && <i className="news" role="img" aria-label="Has news" />}
        <span>{title || 'Untitled'}</span>
      </a>
      <IconButton icon="pencil" label={`Rename ${title}`} onClick={() => setRenaming(!renaming)} />
      <IconButton icon="trash" label={`Delete ${title}`} onClick={() => action.run(remove)} />
      {renaming && (
        <form
          className="field"
          onKeyDown={({ key }) => key === 'Escape' && stopRenaming()}
          onSubmit={(event) => {
            event.preventDefault();
            const typed = new FormData(event.currentTarget).get('title') as string;
            action.run(() => client.renameSession(id, typed).then(onChanged).then(stopRenaming));
          }}
        >
          <input
            name="title"
            aria-label="Title"
            dir="auto"
            autoComplete="off"
            maxLength={200}
            defaultValue={title}
            autoFocus
            onFocus={({ target }) => target.select()}
          />
        </form>
      )}
      <ErrorNotice error={action.error} />
    </li>
  );
}

export function FoundSessions({ query, openId }: { query: string; openId: string | undefined }) {
  const { data, error } = useLoad(useCallback(() => client.searchSessions(query), [query]));
  return (
    <div className="sessions">
      <ErrorNotice error={error} />
      {data?.length === 0 && <p className="muted">No chat has these words.</p>}
      <ul>
        {data?.map(({ id, title }) => (
          <li key={id}>
            <a className="nav-link" href={hrefOf('chat', id)} aria-current={id === openId}>
              <span>{title}</span>
            </a>
          </li>
        ))}
      </ul>
    </div>
  );
}
