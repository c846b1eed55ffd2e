import { Controller, Get, Header } from '@nestjs/common';
import { Agents } from '../../agent/index.js';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import { Documented, type Schema } from '../../platform/index.js';

@Controller('v1/agent/agents')
export class AgentsController {
  constructor(private readonly agents: Agents) {}

  @Get()
  @Header('Cache-Control', 'no-store')
  @Documented({ summary: 'List the agents that you may use', reply: 'Agent', list: true })
  listAgents(@CurrentCaller() caller: Caller): Promise<Schema.Agent[]> {
    return this.agents.list(caller);
  }
}
