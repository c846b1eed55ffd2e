import { type DynamicModule, Module } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { Settings } from '../platform/index.js';
import { CalendarModule } from './calendar/calendar.module.js';
import type { FilesConfig } from './files/files-config.js';
import type { McpServerConfig } from './mcp/mcp-config.js';
import type { ToolDefinition } from './tool-definition.js';
import { ToolDiscovery } from './tool-discovery.js';
import { ToolRegistry } from './tool-registry.js';

export interface ToolsConfig {
  tools?: ToolDefinition[] | undefined;
  /** The built-in calendar tools; on by default. */
  calendar?: boolean | undefined;
  files?: FilesConfig | undefined;
  mcpServers?: Record<string, McpServerConfig> | undefined;
}

@Module({})
export class ToolsModule {
  static register({ tools = [], calendar = true }: ToolsConfig): DynamicModule {
    const createRegistry = (settings: Settings) => {
      const registry = new ToolRegistry(settings);
      for (const definition of tools) registry.add(definition);
      return registry;
    };
    return {
      module: ToolsModule,
      global: true,
      imports: [DiscoveryModule, CalendarModule.register({ tools: calendar })],
      providers: [{ provide: ToolRegistry, inject: [Settings], useFactory: createRegistry }, ToolDiscovery],
      exports: [ToolRegistry],
    };
  }
}
