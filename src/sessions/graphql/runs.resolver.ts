import { Args, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import type { Page, Paging, Schema } from '../../platform/index.js';
import type { Approval } from '../entities/approval.entity.js';
import type { Message } from '../entities/message.entity.js';
import { rootSessionOf, type Run } from '../entities/run.entity.js';
import { showTodo } from '../entities/todo.entity.js';
import type { ToolCall } from '../entities/tool-call.entity.js';
import { usageOf } from '../record/usage-of.js';
import { RunsService } from '../runs.service.js';
import { Loaders } from './loaders.js';
import { stageValue } from './stage-value.js';

@Resolver('Run')
export class RunsResolver {
  constructor(
    private readonly runs: RunsService,
    private readonly loaders: Loaders,
  ) {}

  @Query()
  run(@CurrentCaller() caller: Caller, @Args('id') id: string): Promise<Run | null> {
    return this.runs.find(caller, id);
  }

  @Query()
  tasks(@CurrentCaller() caller: Caller, @Args() paging: Paging): Promise<Page<Run>> {
    return this.runs.openTasks(caller, paging);
  }

  @Mutation()
  rateRun(@CurrentCaller() caller: Caller, @Args() args: Schema.MutationRateRunArgs): Promise<Run> {
    return this.runs.rate(caller, args);
  }

  @ResolveField()
  replaced(@Parent() run: Run): boolean {
    return run.replacedBy !== null;
  }

  @ResolveField()
  earlierCalls(@Parent() run: Run): Promise<ToolCall[]> | ToolCall[] {
    return run.replaces ? this.loaders.earlierCalls.load(run) : [];
  }

  @ResolveField()
  rootSessionId(@Parent() run: Run): string {
    return rootSessionOf(run);
  }

  @ResolveField()
  tenantId(@Parent() run: Run): string | null {
    return run.tenantId || null;
  }

  @ResolveField()
  parent(@Parent() { parentId }: Run): Promise<Run> | null {
    return parentId ? this.loaders.run.load(parentId) : null;
  }

  @ResolveField()
  input(@Parent() run: Run): Promise<Message> {
    return this.loaders.inputOfRun.load(run.id);
  }

  @ResolveField()
  answer(@Parent() run: Run): Promise<Message> | null {
    return run.answerId ? this.loaders.message.load(run.answerId) : null;
  }

  @ResolveField()
  async todos(@Parent() run: Run): Promise<Schema.Todo[]> {
    return (await this.loaders.todosOfRun.load(run.id)).map(showTodo);
  }

  @ResolveField()
  toolCalls(@Parent() run: Run): Promise<ToolCall[]> {
    return this.loaders.callsOfRun.load(run.id);
  }

  @ResolveField()
  approvals(@Parent() run: Run): Promise<Approval[]> {
    return this.loaders.approvalsOfRun.load(run.id);
  }

  @ResolveField()
  async usage(@Parent() run: Run): Promise<Schema.StageUsage[]> {
    const usage = usageOf({ run, modelCalls: await this.loaders.modelCallsOfRun.load(run.id) });
    return usage.map((entry) => ({ ...entry, stage: stageValue(entry.stage) }));
  }
}
