import { hrefOf } from './route.js';

const DOUBLE_CLICK_MS = 600;

export const NEW_CHAT_KEYS = 'Control+Shift+O Meta+Shift+O';

export function focusComposer(): void {
  document.getElementById('message')?.focus();
}

/** A button's place may be another's by the second half of a double click, as Approve's is Undo's. So the spot is covered. */
function shieldClick({ target, detail, clientX, clientY }: MouseEvent): void {
  const isFromKeyboard = detail === 0;
  if (isFromKeyboard || !(target instanceof Element) || !target.closest('button')) return;
  const shield = Object.assign(document.createElement('div'), { className: 'click-shield' });
  Object.assign(shield.style, { left: `${clientX}px`, top: `${clientY}px` });
  shield.addEventListener('mousedown', (event) => event.preventDefault());
  document.body.append(shield);
  setTimeout(() => shield.remove(), DOUBLE_CLICK_MS);
}

/** Or the browser would leave the console to show a file that was dropped. */
function keepFile(event: DragEvent): void {
  if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
}

function openNewChat(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || !event.shiftKey || event.code !== 'KeyO') return;
  event.preventDefault();
  location.hash = hrefOf('chat');
  focusComposer();
}

export function listenToPage(): void {
  addEventListener('click', shieldClick, { capture: true });
  addEventListener('dragover', keepFile);
  addEventListener('drop', keepFile);
  addEventListener('keydown', openNewChat);
}
