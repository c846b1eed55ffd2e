import { useState } from 'react';
import { Brand } from '../kit/brand.js';
import { client } from '../kit/connection.js';
import type { Viewer } from '../kit/signed-in.js';
import { ApprovalPage } from './approvals/approval-page.js';
import { ApprovalsPage } from './approvals/approvals-page.js';
import { ChatPage } from './chat/chat-page.js';
import { ConnectionsPage } from './connections-page.js';
import { DeadEnd } from './dead-end.js';
import { DocumentPage } from './documents/document-page.js';
import { DocumentsPage } from './documents/documents-page.js';
import { MemoryPage } from './memory-page.js';
import { IconButton } from './icon.js';
import { useRoute } from './route.js';
import { RunPage } from './runs/run-page.js';
import { RunsPage } from './runs/runs-page.js';
import { Sidebar } from './sidebar.js';
import { TasksPage } from './tasks-page.js';
import { UsagePage } from './usage/usage-page.js';
import { useConnections } from './use-connections.js';
import { usePages } from './use-pages.js';

const SESSIONS_EVERY_MS = 10_000;
const INBOX_EVERY_MS = 10_000;

export function Shell({ viewer }: { viewer: Viewer }) {
  const route = useRoute();
  const [menuOpen, setMenuOpen] = useState(false);
  const sessions = usePages(loadSessions, SESSIONS_EVERY_MS);
  const inbox = usePages(loadInbox, INBOX_EVERY_MS);
  const connections = useConnections();

  return (
    <div className="shell" data-menu-open={menuOpen} onKeyDown={({ key }) => key === 'Escape' && setMenuOpen(false)}>
      <header className="top-bar">
        <IconButton icon={menuOpen ? 'close' : 'menu'} label="Menu" onClick={() => setMenuOpen(!menuOpen)} />
        <Brand />
      </header>
      <Sidebar
        viewer={viewer}
        route={route}
        sessions={sessions}
        inbox={inbox}
        hasConnections={Boolean(connections.data?.length)}
        onNavigate={() => setMenuOpen(false)}
      />
      <main>
        {route.page === 'chat' && (
          <ChatPage key={route.id} sessionId={route.id} admin={viewer.admin} onChanged={sessions.reload} />
        )}
        {route.page === 'approvals' &&
          (route.id ? (
            <ApprovalPage key={route.id} id={route.id} onDecided={inbox.reload} />
          ) : (
            <ApprovalsPage inbox={inbox} />
          ))}
        {!viewer.admin && (route.page === 'runs' || route.page === 'usage') && (
          <DeadEnd title="This page is for admins">You are signed in as {viewer.userId}, who is not one.</DeadEnd>
        )}
        {viewer.admin && route.page === 'runs' && (route.id ? <RunPage key={route.id} id={route.id} /> : <RunsPage />)}
        {route.page === 'tasks' && <TasksPage />}
        {route.page === 'documents' &&
          (route.id ? (
            <DocumentPage key={`${route.id}/${route.part}`} id={route.id} position={route.part} />
          ) : (
            <DocumentsPage viewer={viewer} />
          ))}
        {route.page === 'memory' && <MemoryPage />}
        {viewer.admin && route.page === 'usage' && <UsagePage />}
        {route.page === 'connections' && <ConnectionsPage connections={connections} />}
      </main>
    </div>
  );
}

function loadSessions(after?: string) {
  return client.sessions({ first: 30, after });
}

function loadInbox(after?: string) {
  return client.approvalsToDecide({ first: 30, after });
}
