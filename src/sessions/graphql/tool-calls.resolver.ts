import { Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import type { Schema } from '../../platform/index.js';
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

  @ResolveField()
  run(@Parent() call: ToolCall): Promise<Run> {
    return this.loaders.run.load(call.runId);
  }

  @ResolveField()
  childRun(@Parent() { id, effect, startedAt }: ToolCall): Promise<Run> | null {
    return effect === 'agent' && startedAt ? this.loaders.childOfCall.load(id) : null;
  }

  @ResolveField()
  payload(@CurrentCaller() caller: Caller, @Parent() { payload }: ToolCall): Schema.StoredPayload | null {
    return payload && showPayload(payload, caller, this.urls);
  }
}
