import type { Tool as McpTool } from '@modelcontextprotocol/client';
import type { Caller } from '../../auth/index.js';
import { didYouMean, type Limits } from '../../platform/index.js';
import { withImages } from '../result-images.js';
import type { ToolContext } from '../tool-context.js';
import { defineTool, type JsonSchema, type ToolDefinition } from '../tool-definition.js';
import { matches } from '../tool-list.js';
import type { McpServerConfig } from './mcp-config.js';
import { localName } from './mcp-names.js';
import type { McpResult } from './mcp-result.js';

/** A call that keeps reporting progress may take this many times its timeout. */
const PROGRESS_FACTOR = 10;
const LONGEST_READY_MS = 60_000;

export interface McpCall {
  tool: McpTool;
  args: Record<string, unknown>;
  isRead: boolean;
  signal: AbortSignal;
  /** For a result or the next progress, once the call is sent. */
  timeoutMs: number;
  /** For the credentials and the connection, before it is. */
  readyMs: number;
  progress?: ToolContext['progress'];
}

export interface McpServer {
  readonly name: string;
  readonly config: McpServerConfig;
  call(call: McpCall, caller: Caller): Promise<McpResult>;
}

/** The allowed tools of a server. Their annotations are never read: effect and approval come from our config alone. */
export function mcpDefinitions(server: McpServer, tools: McpTool[], limits: Limits): ToolDefinition[] {
  const { allow = ['*'], tools: policies } = server.config;
  const names = tools.map(({ name }) => name);
  return tools
    .filter(({ name }) => allow.some((entry) => matches(entry, name)))
    .map((tool) => {
      const policy = policies?.[tool.name];
      const timeoutMs = policy?.timeoutMs ?? server.config.timeoutMs ?? limits.toolTimeoutMs;
      const mostMs = policy?.background
        ? limits.backgroundTimeoutMs
        : Math.min(PROGRESS_FACTOR * timeoutMs, limits.runWorkingMs);
      const longestMs = Math.max(timeoutMs, mostMs);
      const readyMs = Math.min(longestMs / 2, LONGEST_READY_MS);
      return defineTool<Record<string, unknown>>({
        name: localName(server.name, tool.name, names),
        description: tool.description?.trim() || tool.name,
        input: withoutNullDefaults(tool.inputSchema),
        effect: 'external',
        ...policy,
        untrusted: policy?.untrusted ?? server.config.untrusted ?? true,
        timeoutMs: longestMs,
        async execute(args, { signal, caller, progress }) {
          const call = { tool, args, isRead: policy?.effect === 'read', signal, timeoutMs, readyMs, progress };
          const { data, images } = await server.call(call, caller);
          return images.length > 0 ? withImages(data, images) : data;
        },
      });
    });
}

/** The names in the config that the server does not have. */
export function unknownNames({ name: server, config }: McpServer, tools: McpTool[]): string[] {
  const names = tools.map(({ name }) => name);
  return [
    ...(config.allow ?? []).filter((entry) => !names.some((name) => matches(entry, name))),
    // Unlike in `allow`, a `*` here is no wildcard.
    ...Object.keys(config.tools ?? {}).filter((key) => !names.includes(key)),
  ].map((entry) => `The MCP server "${server}" has no tool "${entry}".${didYouMean(entry, names)}`);
}

/** Python servers give every optional field one. Filled in, it could mean "clear it" to a server that tells unset from null. */
function withoutNullDefaults(schema: JsonSchema): JsonSchema {
  const kept = (key: string, value: unknown) => (key === 'default' && value === null ? undefined : value);
  return JSON.parse(JSON.stringify(schema, kept)) as JsonSchema;
}
