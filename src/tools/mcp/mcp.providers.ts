import type { Provider } from '@nestjs/common';
import { MCP_SERVERS, type McpServerConfig } from './mcp-config.js';
import { McpServers } from './mcp-servers.js';
import { ClientRegistrations } from './oauth/client-registrations.js';
import { ConnectionsController } from './oauth/connections.controller.js';
import { ConnectionsResolver } from './oauth/connections.resolver.js';
import { ConnectionsService } from './oauth/connections.service.js';
import { Grants } from './oauth/grants.js';
import { OAuthServers } from './oauth/oauth-servers.js';
import { SignInController } from './oauth/sign-in.controller.js';
import { SignIns } from './oauth/sign-ins.js';

export const MCP_CONTROLLERS = [ConnectionsController, SignInController];

export function mcpProviders(servers: Record<string, McpServerConfig>): Provider[] {
  return [
    { provide: MCP_SERVERS, useValue: servers },
    McpServers,
    OAuthServers,
    ClientRegistrations,
    Grants,
    SignIns,
    ConnectionsService,
    ConnectionsResolver,
  ];
}
