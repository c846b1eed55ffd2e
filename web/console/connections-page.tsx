import { useCallback } from 'react';
import type { ServerConnection } from 'tercet/client';
import { client } from '../kit/connection.js';
import { ErrorNotice, Loading } from '../kit/notice.js';
import { useAction } from '../kit/use-action.js';
import { type Loaded, useLoad } from '../kit/use-load.js';
import { hrefOf } from './route.js';

/** The console can be a server's `oauth.redirectUrl`, and is then opened with the answer in its query. */
const cameBackTo = new URLSearchParams(location.search).has('state') ? location.href : undefined;
if (cameBackTo) history.replaceState(null, '', location.pathname + hrefOf('connections'));

let completion: Promise<unknown> | undefined;
const completeSignIn = async () => cameBackTo && (completion ??= client.completeSignIn(cameBackTo));

export function ConnectionsPage({ connections }: { connections: Loaded<ServerConnection[]> }) {
  const action = useAction();
  const { reload } = connections;
  const completed = useLoad(useCallback(() => completeSignIn().then(reload), [reload]));

  return (
    <div className="page connections">
      <h1>Connections</h1>
      <p className="muted">The assistant uses these as you, once you have signed in.</p>
      <ErrorNotice error={action.error ?? completed.error ?? connections.error} />
      {!connections.data && !connections.error && <Loading />}
      {connections.data?.map(({ server, signInUrl }) => (
        <section key={server} className="panel" aria-label={server}>
          <strong>{server}</strong>
          <span className="muted">{signInUrl ? 'Not connected' : 'Connected'}</span>
          {signInUrl ? (
            <a className="button primary" href={signInUrl} target="_blank" rel="noreferrer">
              Sign in to {server}
            </a>
          ) : (
            <button
              className="button"
              disabled={action.busy}
              onClick={() => action.run(() => client.disconnect(server).then(reload))}
            >
              Disconnect
            </button>
          )}
        </section>
      ))}
    </div>
  );
}
