import { GraphiQL } from 'graphiql';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import { signOut, storedToken } from '../kit/connection.js';
import { SignedIn } from '../kit/signed-in.js';
import { fetcher } from './fetcher.js';
import { openStorage } from './storage.js';
import { TABS } from './tabs.js';
import 'graphiql/style.css';
import '../kit/base.css';
import './playground.css';

// GraphiQL's dialogs add a style element, and this is where they look for the nonce that the CSP asks of it.
Object.assign(globalThis, { __webpack_nonce__: document.querySelector('script')?.nonce });

// GraphiQL hears the keys only inside an editor, and choosing a tab leaves the focus on that tab.
addEventListener('keydown', (event) => {
  if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
  event.preventDefault();
  document.querySelector<HTMLElement>('.graphiql-execute-button')?.click();
});

function Playground() {
  const [storage] = useState(openStorage);
  return (
    <GraphiQL fetcher={fetcher} storage={storage} defaultTabs={TABS} defaultEditorToolsVisibility="variables">
      <GraphiQL.Logo>
        <a href="./">Console</a>
        {storedToken() && <button onClick={signOut}>Sign out</button>}
      </GraphiQL.Logo>
    </GraphiQL>
  );
}

createRoot(document.getElementById('root')!).render(<SignedIn>{() => <Playground />}</SignedIn>);
