import { useCallback, useState } from 'react';
import type { Approval, SessionPage } from 'tercet/client';
import { Brand } from '../kit/brand.js';
import { client, signOut, storedToken } from '../kit/connection.js';
import { ErrorNotice, Loading } from '../kit/notice.js';
import { StagesDocument } from '../kit/operations.generated.js';
import type { Viewer } from '../kit/signed-in.js';
import { useAction } from '../kit/use-action.js';
import { useLoad } from '../kit/use-load.js';
import { Icon, IconButton } from './icon.js';
import { hrefOf, type Route } from './route.js';
import { SearchBox } from './search-box.js';
import type { Pages } from './use-pages.js';

type Session = SessionPage['nodes'][number];

interface Props {
  viewer: Viewer;
  route: Route;
  sessions: Pages<Session>;
  inbox: Pages<Approval>;
  hasConnections: boolean;
  onNavigate: () => void;
}

export function Sidebar({ viewer, route, sessions, inbox, hasConnections, onNavigate }: Props) {
  const [query, setQuery] = useState('');
  return (
    <nav
      className="sidebar"
      aria-label="Main"
      onClick={({ target }) => (target as Element).closest('a') && onNavigate()}
    >
      <Brand />
      <a className="nav-link" href={hrefOf('chat')} aria-current={route.page === 'chat' && !route.id}>
        <Icon name="plus" /> New chat
      </a>
      <a className="nav-link" href={hrefOf('approvals')} aria-current={route.page === 'approvals'}>
        <Icon name="check" /> Approvals
        {Boolean(inbox.data?.length) && (
          <b className="badge warn">{`${inbox.data?.length}${inbox.showMore ? '+' : ''}`}</b>
        )}
      </a>
      <a className="nav-link" href={hrefOf('tasks')} aria-current={route.page === 'tasks'}>
        <Icon name="clock" /> Tasks
      </a>
      <a className="nav-link" href={hrefOf('documents')} aria-current={route.page === 'documents'}>
        <Icon name="file" /> Documents
      </a>
      <a className="nav-link" href={hrefOf('memory')} aria-current={route.page === 'memory'}>
        <Icon name="bookmark" /> Memory
      </a>
      {viewer.admin && (
        <a className="nav-link" href={hrefOf('runs')} aria-current={route.page === 'runs'}>
          <Icon name="pulse" /> Runs
        </a>
      )}
      {viewer.admin && (
        <a className="nav-link" href={hrefOf('usage')} aria-current={route.page === 'usage'}>
          <Icon name="chart" /> Usage
        </a>
      )}
      {hasConnections && (
        <a className="nav-link" href={hrefOf('connections')} aria-current={route.page === 'connections'}>
          <Icon name="link" /> Connections
        </a>
      )}
      <a className="nav-link" href="graphql">
        <Icon name="code" /> Playground
      </a>
      <h2>Chats</h2>
      <SearchBox label="Search chats" onSearch={setQuery} />
      {query ? (
        <FoundSessions query={query} openId={route.id} />
      ) : (
        <SessionList sessions={sessions} openId={route.id} />
      )}
      <footer>
        <div>
          <strong>{viewer.userId}</strong>
          {viewer.admin && <Models />}
        </div>
        {storedToken() && (
          <button className="button" onClick={signOut}>
            Sign out
          </button>
        )}
      </footer>
    </nav>
  );
}

function SessionList({ sessions, openId }: { sessions: Pages<Session>; openId: string | undefined }) {
  const action = useAction();

  async function remove({ id, title }: Session) {
    if (!confirm(`Delete the chat "${title}"? What its tools made stays.`)) return;
    await client.deleteSession(id);
    if (id === openId) location.replace(hrefOf('chat'));
    sessions.reload();
  }

  return (
    <div className="sessions">
      <ErrorNotice error={action.error ?? (sessions.data ? undefined : sessions.error)} />
      {!sessions.data && !sessions.error && <Loading />}
      {sessions.data?.length === 0 && <p className="muted">No chats yet.</p>}
      <ul>
        {sessions.data?.map((session) => (
          <li key={session.id}>
            <a className="nav-link" href={hrefOf('chat', session.id)} aria-current={session.id === openId}>
              {session.hasNews && session.id !== openId && <i className="news" role="img" aria-label="Has news" />}
              <span>{session.title || 'Untitled'}</span>
            </a>
            <IconButton
              icon="trash"
              label={`Delete ${session.title}`}
              onClick={() => action.run(() => remove(session))}
            />
          </li>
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

function FoundSessions({ query, openId }: { query: string; openId: string | undefined }) {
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

const loadStages = () => client.query(StagesDocument, {});

function Models() {
  const stages = useLoad(loadStages).data?.stages ?? [];
  const models = [...new Set(stages.filter(({ enabled }) => enabled).map(({ model }) => model))].join(', ');
  return models && <span title={models}>Model: {models}</span>;
}
