import { createRoot } from 'react-dom/client';
import { SignedIn } from '../kit/signed-in.js';
import { listenToPage } from './page-input.js';
import { Shell } from './shell.js';
import '../kit/base.css';
import './styles/shell.css';
import './styles/chat.css';
import './styles/composer.css';
import './styles/cards.css';
import './styles/approvals.css';
import './styles/connections.css';
import './styles/documents.css';
import './styles/runs.css';
import './styles/timeline.css';
import './styles/usage.css';

listenToPage();
createRoot(document.getElementById('root')!).render(<SignedIn>{(viewer) => <Shell viewer={viewer} />}</SignedIn>);
