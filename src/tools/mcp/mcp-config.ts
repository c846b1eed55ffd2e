import { z } from 'zod';
import type { Caller } from '../../auth/index.js';
import { checkWritten, closedObject } from '../../platform/index.js';
import { policyShape } from '../definition-faults.js';
import type { ToolOptions } from '../tool-definition.js';
import { prefixOf } from './mcp-names.js';

/** What you vouch for. Nothing that a server says about its own tools is believed. */
export interface McpToolConfig {
  /** By default `external`. */
  effect?: 'read' | 'external';
  approval?: ToolOptions['approval'];
  untrusted?: boolean;
  background?: boolean;
  idempotent?: boolean;
  repeatable?: boolean;
  timeoutMs?: number;
}

interface McpServerOptions {
  /** The tools to offer, by the server's own names; `*` matches any run of characters. By default all. */
  allow?: string[];
  /** Whether its results hold text that outsiders wrote. By default true. */
  untrusted?: boolean;
  /** Settings for single tools, by the server's own names. */
  tools?: Record<string, McpToolConfig>;
  /** How long a call may go with neither a result nor progress. By default `limits.toolTimeoutMs`. */
  timeoutMs?: number;
}

export interface McpOAuthConfig {
  /** Of a client that you registered. Without it, Tercet registers one. */
  clientId?: string;
  clientSecret?: string;
  /** Separated by spaces. By default what the server asks for. */
  scope?: string;
  /** A page of your app that calls `completeSignIn`. With it, a sign-in link works only for the user who was given it. */
  redirectUrl?: string;
}

export type HeaderValues = Record<string, string>;

export interface StdioServer {
  command: string;
  args?: string[];
  env?: Record<string, string>;
  cwd?: string;
}

export interface HttpServer {
  url: string;
  /** As a function, it gives each user a connection of their own. */
  headers?: HeaderValues | ((caller: Caller) => HeaderValues | Promise<HeaderValues>);
  /** Each user signs in for themselves. Needs `TERCET_ENCRYPTION_KEY`. */
  oauth?: boolean | McpOAuthConfig;
}

export type McpServerConfig = McpServerOptions & (StdioServer | HttpServer);

/** The injection token of the config's `mcpServers`. */
export const MCP_SERVERS = Symbol('MCP_SERVERS');

export function isPerUser(config: McpServerConfig): config is McpServerOptions & HttpServer {
  return 'url' in config && (Boolean(config.oauth) || typeof config.headers === 'function');
}

const strings = z.record(z.string(), z.string());
const httpUrl = z.url({ protocol: /^https?$/, error: 'must be an http or https URL' });
const toolSchema = closedObject({ effect: z.enum(['read', 'external']).optional(), ...policyShape });
const shared = {
  allow: z.array(z.string()).optional(),
  tools: z.record(z.string(), toolSchema).optional(),
  untrusted: policyShape.untrusted,
  timeoutMs: policyShape.timeoutMs,
};
const stdioServer = closedObject({
  command: z.string('must name a program, unless there is a url').min(1),
  args: z.array(z.string()).optional(),
  env: strings.optional(),
  cwd: z.string().optional(),
  ...shared,
});
const oauthSchema = closedObject({
  clientId: z.string().min(1).optional(),
  clientSecret: z.string().min(1).optional(),
  scope: z.string().optional(),
  redirectUrl: httpUrl.optional(),
}).refine(({ clientId, clientSecret }) => clientId ?? !clientSecret, 'has a clientSecret, but no clientId');

// Not unions, whose faults would name neither the field nor the rule.
const httpServer = closedObject({
  url: httpUrl,
  headers: z.preprocess((headers) => (typeof headers === 'function' ? {} : headers), strings.optional()),
  oauth: z.preprocess((oauth) => (typeof oauth === 'boolean' ? {} : oauth), oauthSchema.optional()),
  ...shared,
});

export function mcpFaults(servers: Record<string, McpServerConfig>): string[] {
  return Object.entries(servers).flatMap(([name, server]) => {
    const twin = Object.keys(servers).find((other) => prefixOf(other) === prefixOf(name));
    if (twin !== name) return [`MCP servers "${twin}" and "${name}" would give their tools one prefix. Rename one.`];
    const { faults } = checkWritten<unknown>('url' in Object(server) ? httpServer : stdioServer, server);
    return faults.map(({ message }) => `MCP server "${name}": ${message}`);
  });
}
