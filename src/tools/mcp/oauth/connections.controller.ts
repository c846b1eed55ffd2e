import { Controller, Delete, Get, Header, HttpCode, Param, Post, Req } from '@nestjs/common';
import type { Request } from 'express';
import { z } from 'zod';
import { type Caller, CurrentCaller } from '../../../auth/index.js';
import { Documented, parseBody, type Schema } from '../../../platform/index.js';
import { ConnectionsService } from './connections.service.js';

const completeBody = z.object({ url: z.string().describe('The address that the user came back to, with its query.') });

@Controller('v1/agent/connections')
export class ConnectionsController {
  constructor(private readonly connections: ConnectionsService) {}

  @Get()
  @Header('Cache-Control', 'no-store')
  @Documented({ summary: 'List the MCP servers to which each user signs in', reply: 'ServerConnection', list: true })
  listConnections(@CurrentCaller() caller: Caller): Promise<Schema.ServerConnection[]> {
    return this.connections.list(caller);
  }

  @Post()
  @HttpCode(200)
  @Documented({
    summary: 'Complete a sign-in that came back to your app',
    body: completeBody,
    reply: 'ServerConnection',
  })
  completeSignIn(@CurrentCaller() caller: Caller, @Req() request: Request): Promise<Schema.ServerConnection> {
    return this.connections.completeSignIn(caller, parseBody(request, completeBody).url);
  }

  @Delete(':server')
  @Documented({ summary: "Delete the caller's tokens for an MCP server", reply: 'ServerConnection' })
  async disconnect(@CurrentCaller() caller: Caller, @Param('server') server: string): Promise<Schema.ServerConnection> {
    await this.connections.disconnect(caller, server);
    return this.connections.get(caller, server);
  }
}
