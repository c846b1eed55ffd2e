import type { Tool as McpTool } from '@modelcontextprotocol/client';
import { Logger, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { didYouMean, type Limits, within } from '../../platform/index.js';
import { matches } from '../tool-list.js';
import type { ToolRegistry } from '../tool-registry.js';
import type { McpServerConfig } from './mcp-config.js';
import type { McpConnection } from './mcp-connection.js';
import { mcpDefinitions } from './mcp-definitions.js';
import { prefixOf } from './mcp-names.js';

/** A worker that began without a server's tools would refuse the approved calls that were waiting for it. */
const START_WAIT_MS = 5000;

export class McpServers implements OnModuleInit, OnApplicationShutdown {
  private readonly logger = new Logger('Mcp');
  private readonly connections: McpConnection[] = [];

  constructor(
    private readonly servers: Record<string, McpServerConfig>,
    private readonly registry: ToolRegistry,
    private readonly limits: Limits,
  ) {}

  async onModuleInit(): Promise<void> {
    if (Object.keys(this.servers).length === 0) return;
    const { McpConnection } = await import('./mcp-connection.js');
    for (const [name, config] of Object.entries(this.servers)) {
      this.registry.setRemote(prefixOf(name), []);
      const connection: McpConnection = new McpConnection(name, config, this.limits.toolResultBytes, (tools) => {
        const refused = this.registry.setRemote(prefixOf(name), mcpDefinitions(name, config, tools, connection));
        for (const warning of [...refused, ...unknownNames(name, config, tools)]) this.logger.warn(warning);
      });
      this.connections.push(connection);
    }
    const firstTries = Promise.all(this.connections.map((connection) => connection.connect()));
    await within(START_WAIT_MS, firstTries);
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.allSettled(this.connections.map((connection) => connection.close()));
  }
}

function unknownNames(server: string, config: McpServerConfig, tools: McpTool[]): string[] {
  const names = tools.map(({ name }) => name);
  return [...(config.allow ?? []), ...Object.keys(config.tools ?? {})]
    .filter((entry) => !names.some((name) => matches(entry, name)))
    .map((entry) => `The MCP server "${server}" has no tool "${entry}".${didYouMean(entry, names)}`);
}
