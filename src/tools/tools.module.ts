import { type DynamicModule, Module } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { ConfigError, Settings } from '../platform/index.js';
import { CalendarModule } from './calendar/calendar.module.js';
import { CardResolver } from './card.resolver.js';
import { fileTools } from './files/file-tools.js';
import { type FilesConfig, filesFaults } from './files/files-config.js';
import { mcpFaults, type McpServerConfig } from './mcp/mcp-config.js';
import { MCP_CONTROLLERS, mcpProviders } from './mcp/mcp.providers.js';
import { ConnectionsService } from './mcp/oauth/connections.service.js';
import type { ToolDefinition } from './tool-definition.js';
import { ToolDiscovery } from './tool-discovery.js';
import { ToolRegistry } from './tool-registry.js';
import { ToolWrapper } from './tool-wrapper.js';

export interface ToolsConfig {
  tools?: ToolDefinition[] | undefined;
  /** The built-in calendar tools; on by default. */
  calendar?: boolean | undefined;
  files?: FilesConfig | undefined;
  mcpServers?: Record<string, McpServerConfig> | undefined;
}

@Module({})
export class ToolsModule {
  static register({ tools = [], calendar = true, files, mcpServers = {} }: ToolsConfig): DynamicModule {
    const faults = [...(files ? filesFaults(files) : []), ...mcpFaults(mcpServers)];
    if (faults.length > 0) throw new ConfigError(faults);
    return {
      module: ToolsModule,
      global: true,
      imports: [DiscoveryModule, CalendarModule.register({ tools: calendar })],
      controllers: MCP_CONTROLLERS,
      providers: [
        {
          provide: ToolRegistry,
          inject: [Settings, { token: ToolWrapper, optional: true }],
          useFactory: (settings: Settings, wrapper?: ToolWrapper) => {
            const registry = new ToolRegistry(settings, wrapper);
            for (const definition of [...tools, ...(files ? fileTools(files) : [])]) registry.add(definition);
            return registry;
          },
        },
        ...mcpProviders(mcpServers),
        ToolDiscovery,
        CardResolver,
      ],
      exports: [CalendarModule, ConnectionsService, ToolRegistry],
    };
  }
}
