import { messageOf } from '../errors/message-of.js';
import { proxyFor, ProxySettingError } from './proxy-for.js';

let loading: Promise<typeof import('./dispatcher.js')> | undefined;

/**
 * `fetch` for everything that Tercet sends out. It honours the proxy variables, and waits until the caller's `signal`
 * ends it. Like `fetch` it follows redirects: pass `redirect: 'manual'` when a header other than Authorization holds a key.
 */
export const outboundFetch: typeof fetch = async (input, init) => {
  const { dispatcher } = await (loading ??= import('./dispatcher.js'));
  // Node's own fetch and not undici's, whose Request, Response and FormData are not the global classes that SDKs use.
  return fetch(input, { ...init, dispatcher: dispatcher as unknown as RequestInit['dispatcher'] });
};

/**
 * Why a request to `url` got no response, in a few words: `ECONNREFUSED`, or
 * `ECONNREFUSED, through the proxy at proxy.example.com:3128 that HTTPS_PROXY names`. The error may be an SDK's wrapper.
 */
export function whyUnreachable(error: unknown, url: string | URL): string {
  let root = error;
  while (root instanceof Error && root.cause instanceof Error) root = root.cause;
  const code = (root as NodeJS.ErrnoException | undefined)?.code;
  // undici's codes say less than its messages, which have the proxy's status.
  const reason = typeof code === 'string' && !code.startsWith('UND_') ? code : messageOf(root);
  try {
    const proxy = proxyFor(new URL(url));
    return proxy ? `${reason}, through the proxy at ${proxy.url.host} that ${proxy.variable} names` : reason;
  } catch (fault) {
    return fault instanceof ProxySettingError ? fault.message : reason;
  }
}
