import type { CallToolResult, Tool as McpTool } from '@modelcontextprotocol/client';
import { beginningOf } from '../../platform/index.js';
import { defineTool, type ToolDefinition } from '../tool-definition.js';
import { ToolError } from '../tool-error.js';
import { matches } from '../tool-list.js';
import type { McpServerConfig } from './mcp-config.js';
import type { McpConnection } from './mcp-connection.js';
import { localName } from './mcp-names.js';

const ERROR_CHARS = 2000;

/** The allowed tools of a server. Their annotations are never read: effect and approval come from our config alone. */
export function mcpDefinitions(
  server: string,
  config: McpServerConfig,
  tools: McpTool[],
  connection: McpConnection,
): ToolDefinition[] {
  const { allow = ['*'], timeoutMs } = config;
  const names = tools.map(({ name }) => name);
  return tools
    .filter(({ name }) => allow.some((entry) => matches(entry, name)))
    .map((tool) =>
      defineTool<Record<string, unknown>>({
        name: localName(server, tool.name, names),
        description: tool.description?.trim() || tool.title?.trim() || tool.name,
        input: tool.inputSchema,
        effect: 'external',
        timeoutMs,
        ...config.tools?.[tool.name],
        execute: async (args, { signal }) => valueOf(await connection.call(tool, args, signal)),
      }),
    );
}

/** Always wrapped, so that a server cannot pass its result off as a card with links of its choosing. */
function valueOf({ content, structuredContent, isError }: CallToolResult): unknown {
  const text = content.map(textOf).join('\n');
  if (isError) throw new ToolError(beginningOf(text, ERROR_CHARS) || 'The MCP server reported an error.');
  return { result: structuredContent ?? text };
}

function textOf(block: CallToolResult['content'][number]): string {
  if (block.type === 'text') return block.text;
  if (block.type === 'resource_link') return block.uri;
  if (block.type !== 'resource') return `[${block.mimeType} left out]`;
  return 'text' in block.resource ? block.resource.text : `[${block.resource.uri} left out]`;
}
