import { Agent, type Dispatcher, ProxyAgent } from 'undici';
import { proxyFor } from './proxy-for.js';

const NO_TIMEOUT = { timeout: 0 };

const proxyAgents = new Map<string, ProxyAgent>();

/** It chooses the route for each request, so a redirect to another host is judged anew. */
export const dispatcher: Dispatcher = new Agent({ connect: NO_TIMEOUT }).compose((direct) => (request, handler) => {
  const proxy = proxyFor(new URL(request.origin!));
  // By default undici gives up after five minutes of silence, which a reasoning model or a slow tool can exceed.
  const unlimited = { ...request, headersTimeout: 0, bodyTimeout: 0 };
  return proxy ? agentOf(proxy.url.href).dispatch(unlimited, handler) : direct(unlimited, handler);
});

function agentOf(uri: string): ProxyAgent {
  // Proxies commonly allow CONNECT only to port 443, so plain HTTP is forwarded instead of tunnelled.
  const agent =
    proxyAgents.get(uri) ?? new ProxyAgent({ uri, proxyTunnel: false, proxyTls: NO_TIMEOUT, requestTls: NO_TIMEOUT });
  proxyAgents.set(uri, agent);
  return agent;
}
