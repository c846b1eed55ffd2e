import type { Tool as McpTool } from '@modelcontextprotocol/client';
import { Logger } from '@nestjs/common';
import type { Limits } from '../../platform/index.js';
import type { ToolRegistry } from '../tool-registry.js';
import type { McpServerConfig } from './mcp-config.js';
import { McpConnection } from './mcp-connection.js';
import { type McpCall, mcpDefinitions, type McpServer, unknownNames } from './mcp-definitions.js';
import { prefixOf } from './mcp-names.js';
import type { McpResult } from './mcp-result.js';
import { ToolListing } from './tool-listing.js';

/** A server that all users reach through one connection, which is kept open. */
export class SharedServer implements McpServer {
  private readonly logger = new Logger('Mcp');
  private readonly listing: ToolListing;

  constructor(
    readonly name: string,
    readonly config: McpServerConfig,
    private readonly registry: ToolRegistry,
    private readonly limits: Limits,
  ) {
    const headers = 'url' in config && typeof config.headers === 'object' ? config.headers : {};
    const credentials = { current: async () => ({ headers }) };
    const connection = new McpConnection({ server: name, config, credentials, limits });
    this.listing = new ToolListing(connection, {
      background: true,
      onListed: (tools, { changed, recovered }) => {
        if (changed) this.register(tools);
        if (recovered) this.logger.log(`The MCP server "${name}" is connected.`);
      },
      onFailed: (error, retryMs) => {
        const why = connection.describe(error);
        this.logger.warn(`The MCP server "${name}" is not available (${why}). Trying again in ${retryMs} ms.`);
      },
    });
  }

  start(): Promise<void> {
    this.registry.setRemote(prefixOf(this.name), [], () => this.listing.isConnecting);
    return this.listing.refresh();
  }

  call(call: McpCall): Promise<McpResult> {
    return this.listing.connection.call(call);
  }

  close(): Promise<void> {
    return this.listing.close({ now: true });
  }

  private register(tools: McpTool[]): void {
    const refused = this.registry.setRemote(prefixOf(this.name), mcpDefinitions(this, tools, this.limits));
    for (const warning of [...refused, ...unknownNames(this, tools)]) this.logger.warn(warning);
  }
}
