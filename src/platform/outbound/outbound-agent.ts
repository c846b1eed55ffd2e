import type { Agent, AgentOptions } from 'node:http';
import type { SecureContextOptions } from 'node:tls';
import { proxyVariables } from './proxy-for.js';

/**
 * What `outboundFetch` is to `fetch`, for an SDK that uses `node:http` and `node:https`. One agent serves both.
 * A request must not have `Expect: 100-continue`.
 * Resolves to nothing if no proxy variable is set, which leaves the SDK its own agents.
 */
export async function outboundAgent(options?: AgentOptions & SecureContextOptions): Promise<Agent | undefined> {
  if (Object.keys(proxyVariables()).length === 0) return undefined;
  const { ProxyRoutingAgent } = await import('./proxy-routing-agent.js');
  return new ProxyRoutingAgent(options);
}
