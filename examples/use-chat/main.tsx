import { generateId } from 'ai';
import { createRoot } from 'react-dom/client';
import { Chat } from './chat.js';
import { loadMessages } from './tercet.js';

// The chat's id is in the address, so that a reload finds it.
const id = location.hash.slice(1) || generateId();
history.replaceState(null, '', `#${id}`);

const root = createRoot(document.querySelector('main')!);
loadMessages(id).then(
  (loaded) => root.render(<Chat id={id} loaded={loaded} />),
  ({ message }: Error) => root.render(<p role="alert">Tercet could not be reached: {message}</p>),
);
