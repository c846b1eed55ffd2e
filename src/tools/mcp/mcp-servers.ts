import { Inject, Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { Settings } from '../../platform/index.js';
import { ToolRegistry } from '../tool-registry.js';
import { isPerUser, MCP_SERVERS, type McpServerConfig } from './mcp-config.js';
import { Grants } from './oauth/grants.js';
import { SignIns } from './oauth/sign-ins.js';

/** Starts and stops the servers that the config names. */
@Injectable()
export class McpServers implements OnModuleInit, OnApplicationShutdown {
  private servers: { start(): Promise<void>; close(): Promise<void> }[] = [];

  constructor(
    @Inject(MCP_SERVERS) private readonly configs: Record<string, McpServerConfig>,
    private readonly registry: ToolRegistry,
    private readonly grants: Grants,
    private readonly signIns: SignIns,
    private readonly settings: Settings,
  ) {}

  async onModuleInit(): Promise<void> {
    if (Object.keys(this.configs).length === 0) return;
    const { SharedServer } = await import('./shared-server.js');
    const { PerUserServer } = await import('./per-user-server.js');
    const { registry, grants, signIns } = this;
    const { limits } = this.settings;
    this.servers = Object.entries(this.configs).map(([name, config]) =>
      isPerUser(config)
        ? new PerUserServer(name, config, { registry, grants, signIns }, limits)
        : new SharedServer(name, config, registry, limits),
    );
    await Promise.all(this.servers.map((server) => server.start()));
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.allSettled(this.servers.map((server) => server.close()));
  }
}
