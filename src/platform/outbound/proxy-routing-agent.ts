import { Agent as HttpAgent, type ClientRequest } from 'node:http';
import { type AgentOptions, Agent as HttpsAgent } from 'node:https';
import { checkServerIdentity } from 'node:tls';
import { Agent, type AgentConnectOpts } from 'agent-base';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { proxyFor } from './proxy-for.js';

/** Hands each request to the agent for its route. The options, such as `ca`, go with it. */
export class ProxyRoutingAgent extends Agent {
  private readonly agents = new Map<string, HttpAgent>();

  override connect(request: ClientRequest, options: AgentConnectOpts): HttpAgent {
    const secure = options.secureEndpoint;
    // Given an IP address, HttpsProxyAgent would check the certificate against "localhost".
    if (options.secureEndpoint) options.checkServerIdentity = (_, peer) => checkServerIdentity(options.host!, peer);
    const proxy = proxyFor(new URL(`${secure ? 'https' : 'http'}://${String(request.getHeader('host'))}`))?.url;
    const route = `${secure} ${proxy?.href}`;
    const agent = this.agents.get(route) ?? createAgent(secure, proxy);
    this.agents.set(route, agent);
    return agent;
  }

  override destroy(): void {
    for (const agent of this.agents.values()) agent.destroy();
  }
}

function createAgent(secure: boolean, proxy: URL | undefined): HttpAgent {
  const options: AgentOptions = { keepAlive: true };
  if (!proxy) return secure ? new HttpsAgent(options) : new HttpAgent(options);
  // HttpProxyAgent readdresses a request that is already written only when it opens a connection, so it keeps none.
  return secure ? new HttpsProxyAgent(proxy, options) : new HttpProxyAgent(proxy);
}
