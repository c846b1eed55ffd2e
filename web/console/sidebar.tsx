import { useState } from 'react';
import type { Approval } from 'tercet/client';
import { Brand } from '../kit/brand.js';
import { client, signOut, storedToken } from '../kit/connection.js';
import { StagesDocument } from '../kit/operations.generated.js';
import type { Viewer } from '../kit/signed-in.js';
import { useLoad } from '../kit/use-load.js';
import { Icon } from './icon.js';
import { NEW_CHAT_KEYS } from './page-input.js';
import { hrefOf, type Route } from './route.js';
import { SearchBox } from './search-box.js';
import { FoundSessions, type Session, SessionList } from './session-list.js';
import type { Pages } from './use-pages.js';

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
      <a
        className="nav-link"
        href={hrefOf('chat')}
        title="Ctrl+Shift+O"
        aria-keyshortcuts={NEW_CHAT_KEYS}
        aria-current={route.page === 'chat' && !route.id}
      >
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

const loadStages = () => client.query(StagesDocument, {});

function Models() {
  const stages = useLoad(loadStages).data?.stages ?? [];
  const models = [...new Set(stages.filter(({ enabled }) => enabled).map(({ model }) => model))].join(', ');
  return models && <span title={models}>Model: {models}</span>;
}
