import { type ReactNode, useEffect, useState } from 'react';
import { TercetClient } from 'tercet/client';
import { Brand } from './brand.js';
import { claimTab, hasCode, onTokenRefused, serverUrl, storedToken, storeToken } from './connection.js';
import { ErrorNotice, Loading } from './notice.js';
import { ViewerDocument, type ViewerQuery } from './operations.generated.js';
import { ServerBanner } from './server-watch.js';
import { useAction } from './use-action.js';
import { useLoad } from './use-load.js';

export type Viewer = ViewerQuery['viewer'];

async function viewerOf(token: string | undefined): Promise<Viewer> {
  return (await new TercetClient({ url: serverUrl, token, retryForMs: 5000 }).query(ViewerDocument, {})).viewer;
}

async function currentViewer(): Promise<Viewer | undefined> {
  const viewer = await viewerOf(storedToken());
  return claimTab(JSON.stringify([viewer.tenantId, viewer.userId])) ? viewer : undefined;
}

/** Shows its children once the server knows who is here, and asks for a token whenever it does not. */
export function SignedIn({ children }: { children: (viewer: Viewer) => ReactNode }) {
  const { data: viewer, error, reload } = useLoad(currentViewer);
  useEffect(() => onTokenRefused(reload), [reload]);

  if (hasCode(error, 'UNAUTHENTICATED')) {
    return <TokenForm refusal={storedToken() ? error : undefined} onAccepted={reload} />;
  }
  if (viewer)
    return (
      <>
        <ServerBanner />
        {children(viewer)}
      </>
    );
  return <main className="gate">{error ? <ErrorNotice error={error} onRetry={reload} /> : <Loading />}</main>;
}

function TokenForm({ refusal, onAccepted }: { refusal: Error | undefined; onAccepted: () => void }) {
  const [typed, setTyped] = useState('');
  const action = useAction();

  async function signIn() {
    const token = typed.trim().replace(/^Bearer\s+/i, '');
    if (!/^[!-~]+$/.test(token)) throw new Error('That is not a token: it has spaces or other stray characters.');
    await viewerOf(token);
    storeToken(token);
    onAccepted();
  }

  return (
    <main className="gate">
      <form
        className="panel"
        onSubmit={(event) => {
          event.preventDefault();
          action.run(signIn);
        }}
      >
        <Brand />
        <h1>Sign in</h1>
        <p className="muted">
          Paste a token from your identity provider, or make one with <code>tercet token</code>. It is kept in this tab
          only.
        </p>
        <label className="field">
          Token
          <input type="password" autoComplete="off" autoFocus required onChange={(e) => setTyped(e.target.value)} />
        </label>
        <ErrorNotice error={action.error ?? refusal} />
        <button className="button primary" disabled={action.busy}>
          Sign in
        </button>
      </form>
    </main>
  );
}
