import { Args, Query, Resolver } from '@nestjs/graphql';
import { AdminOnly, type Caller, CurrentCaller } from '../../auth/index.js';
import { RunExport } from './run-export.js';

@AdminOnly()
@Resolver()
export class RunExportResolver {
  constructor(private readonly runExport: RunExport) {}

  @Query()
  adminScenario(@CurrentCaller() admin: Caller, @Args('runId') runId: string): Promise<string> {
    return this.runExport.scenarioOf(admin, runId);
  }
}
