import { z } from 'zod';
import { checkWritten, closedObject } from '../../platform/index.js';
import { policyShape } from '../definition-faults.js';
import type { ToolOptions } from '../tool-definition.js';
import { prefixOf } from './mcp-names.js';

/** What you vouch for. Nothing that a server says about its own tools is believed. */
export interface McpToolConfig {
  /** By default `external`. */
  effect?: 'read' | 'external';
  approval?: ToolOptions['approval'];
  idempotent?: boolean;
  repeatable?: boolean;
  timeoutMs?: number;
}

interface McpServerOptions {
  /** The tools to offer, by the server's own names; `*` matches any run of characters. By default all. */
  allow?: string[];
  /** Settings for single tools, by the server's own names. */
  tools?: Record<string, McpToolConfig>;
  /** For each call. By default `limits.toolTimeoutMs`. */
  timeoutMs?: number;
}

export type McpServerConfig = McpServerOptions &
  (
    | { command: string; args?: string[]; env?: Record<string, string>; cwd?: string }
    | { url: string; headers?: Record<string, string> }
  );

const strings = z.record(z.string(), z.string());
const toolSchema = closedObject({ effect: z.enum(['read', 'external']).optional(), ...policyShape });
const shared = {
  allow: z.array(z.string()).optional(),
  tools: z.record(z.string(), toolSchema).optional(),
  timeoutMs: policyShape.timeoutMs,
};
const stdioServer = closedObject({
  command: z.string('must name a program, unless there is a url').min(1),
  args: z.array(z.string()).optional(),
  env: strings.optional(),
  cwd: z.string().optional(),
  ...shared,
});
const httpServer = closedObject({
  url: z.url({ protocol: /^https?$/, error: 'must be an http or https URL' }),
  headers: strings.optional(),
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
