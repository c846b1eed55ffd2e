import { GraphiQL } from 'graphiql';
import { createRoot } from 'react-dom/client';
import { signOut, storedToken } from '../kit/connection.js';
import { SignedIn } from '../kit/signed-in.js';
import { fetcher } from './fetcher.js';
import { TABS } from './tabs.js';
import 'graphiql/style.css';
import '../kit/base.css';
import './playground.css';

// GraphiQL's dialogs add a style element, and this is where they look for the nonce that the CSP asks of it.
Object.assign(globalThis, { __webpack_nonce__: document.querySelector('script')?.nonce });

// On a first visit GraphiQL opens the first default tab with its query, but takes the variables from here.
if (!localStorage.getItem('graphiql:tabState')) localStorage.setItem('graphiql:variables', TABS[0]!.variables);

createRoot(document.getElementById('root')!).render(
  <SignedIn>
    {() => (
      <GraphiQL fetcher={fetcher} defaultTabs={TABS} defaultEditorToolsVisibility="variables">
        <GraphiQL.Logo>
          <a href="./">Console</a>
          {storedToken() && <button onClick={signOut}>Sign out</button>}
        </GraphiQL.Logo>
      </GraphiQL>
    )}
  </SignedIn>,
);
