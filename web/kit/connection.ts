import { TercetClient, TercetClientError } from 'tercet/client';

const TOKEN_KEY = 'tercet.token';
const OWNER_KEY = 'tercet.owner';

/** Both pages are served at the top of Tercet's address, which a proxy may have put under a path. */
export const serverUrl = new URL('.', location.href).href;

/** Kept for the browser tab, so that closing it signs out. */
export function storedToken(): string | undefined {
  return sessionStorage.getItem(TOKEN_KEY) ?? undefined;
}

export function storeToken(token: string): void {
  sessionStorage.setItem(TOKEN_KEY, token);
}

/** Drafts go too: they are the user's, and the next one in this tab may be someone else. */
export function signOut(): void {
  sessionStorage.clear();
  location.replace(location.pathname);
}

/** A token may expire with no sign-out. What the tab holds is dropped when someone else signs in. False if the page reloads. */
export function claimTab(owner: string): boolean {
  const [last, token] = [sessionStorage.getItem(OWNER_KEY), storedToken()];
  if (last === owner) return true;
  sessionStorage.clear();
  sessionStorage.setItem(OWNER_KEY, owner);
  if (token) storeToken(token);
  if (last !== null) location.replace(location.pathname);
  return last === null;
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof TercetClientError && codes.includes(error.code);
}

export function isOutage(error: unknown): boolean {
  return hasCode(error, 'NETWORK', 'UNAVAILABLE');
}

const refusals = new EventTarget();

/** Calls the listener when the server refuses the stored token. Returns the function that stops it. */
export function onTokenRefused(listener: () => void): () => void {
  refusals.addEventListener('refused', listener);
  return () => refusals.removeEventListener('refused', listener);
}

export const client = new TercetClient({
  url: serverUrl,
  token({ refresh }) {
    if (refresh) refusals.dispatchEvent(new Event('refused'));
    return storedToken();
  },
});

export function authorization(): Record<string, string> {
  const token = storedToken();
  return token ? { authorization: `Bearer ${token}` } : {};
}

/** Downloads one of the server's own routes, as the signed-in user. */
export async function saveFile(path: string, name: string): Promise<void> {
  const response = await fetch(serverUrl + path, { headers: authorization() });
  if (!response.ok) throw new Error(((await response.json()) as { detail: string }).detail);
  download(await response.blob(), name);
}

export function download(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
