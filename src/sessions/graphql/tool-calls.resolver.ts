import { Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { type Caller, can, CurrentCaller } from '../../auth/index.js';
import { type Schema, TercetError } from '../../platform/index.js';
import { SignedUrls } from '../../storage/index.js';
import type { Run } from '../entities/run.entity.js';
import type { ToolCall } from '../entities/tool-call.entity.js';
import { showPayload } from '../record/payload.js';
import { Loaders } from './loaders.js';

@Resolver('ToolCall')
export class ToolCallsResolver {
  constructor(
    private readonly urls: SignedUrls,
    private readonly loaders: Loaders,
  ) {}

  /** The one way from an approval into a conversation, which its approver may not read. */
  @ResolveField()
  async run(@CurrentCaller() caller: Caller, @Parent() call: ToolCall): Promise<Run> {
    const run = await this.loaders.run.load(call.runId);
    if (can(caller, 'run.read', run)) return run;
    throw new TercetError('FORBIDDEN', 'An approver may see the call and its preview, but not its run.');
  }

  @ResolveField()
  childRun(@Parent() { id, effect, startedAt, taskId }: ToolCall): Promise<Run> | null {
    return taskId || (effect === 'agent' && startedAt) ? this.loaders.childOfCall.load(id) : null;
  }

  @ResolveField()
  payload(@CurrentCaller() caller: Caller, @Parent() { payload }: ToolCall): Schema.StoredPayload | null {
    return payload && showPayload(payload, caller, this.urls);
  }
}
