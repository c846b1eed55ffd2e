import { Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import type { Schema } from '../../platform/index.js';
import { SignedUrls } from '../../storage/index.js';
import type { ToolCall } from '../entities/tool-call.entity.js';
import { showPayload } from '../record/payload.js';

@Resolver('ToolCall')
export class ToolCallsResolver {
  constructor(private readonly urls: SignedUrls) {}

  @ResolveField()
  payload(@CurrentCaller() caller: Caller, @Parent() { payload }: ToolCall): Schema.StoredPayload | null {
    return payload && showPayload(payload, caller, this.urls);
  }
}
