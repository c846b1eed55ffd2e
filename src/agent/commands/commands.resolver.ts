import { Args, Mutation, Resolver } from '@nestjs/graphql';
import { AdminOnly, type Caller, CurrentCaller } from '../../auth/index.js';
import type { Schema } from '../../platform/index.js';
import { Approval, type Run, ToolCall } from '../../sessions/index.js';
import type { Card } from '../../tools/index.js';
import { UnknownOutcomes } from '../outcomes/unknown-outcomes.js';
import { AnswerClientToolsCommand } from './answer-client-tools.command.js';
import { CancelRunCommand } from './cancel-run.command.js';
import { DeleteSessionCommand } from './delete-session.command.js';
import { EraseUserCommand } from './erase-user.command.js';
import { PerformCardActionCommand } from './perform-card-action.command.js';
import { RegenerateCommand } from './regenerate.command.js';
import { ResumeRunCommand } from './resume-run.command.js';
import { RetryRunCommand } from './retry-run.command.js';
import { StartRunCommand } from './start-run.command.js';

@Resolver()
export class CommandsResolver {
  constructor(
    private readonly start: StartRunCommand,
    private readonly resume: ResumeRunCommand,
    private readonly answer: AnswerClientToolsCommand,
    private readonly retry: RetryRunCommand,
    private readonly answerAnew: RegenerateCommand,
    private readonly cancel: CancelRunCommand,
    private readonly press: PerformCardActionCommand,
    private readonly erase: DeleteSessionCommand,
    private readonly erasure: EraseUserCommand,
    private readonly outcomes: UnknownOutcomes,
  ) {}

  @Mutation()
  startRun(@CurrentCaller() caller: Caller, @Args('input') input: Schema.StartRunInput): Promise<Run> {
    return this.start.execute(caller, input);
  }

  @Mutation()
  resumeRun(@CurrentCaller() caller: Caller, @Args('input') input: Schema.ResumeRunInput): Promise<Run> {
    return this.resume.execute(caller, input);
  }

  @Mutation()
  decideApproval(@CurrentCaller() caller: Caller, @Args('input') input: Schema.DecisionInput): Promise<Approval> {
    return this.resume.decideOne(caller, input);
  }

  @AdminOnly()
  @Mutation()
  resolveOutcome(@CurrentCaller() admin: Caller, @Args() args: Schema.MutationResolveOutcomeArgs): Promise<ToolCall> {
    return this.outcomes.resolve(admin, args);
  }

  @Mutation()
  answerClientTools(
    @CurrentCaller() caller: Caller,
    @Args('input') input: Schema.AnswerClientToolsInput,
  ): Promise<Run> {
    return this.answer.execute(caller, input);
  }

  @Mutation()
  retryRun(@CurrentCaller() caller: Caller, @Args('runId') runId: string): Promise<Run> {
    return this.retry.execute(caller, runId);
  }

  @Mutation()
  regenerate(@CurrentCaller() caller: Caller, @Args('runId') runId: string): Promise<Run> {
    return this.answerAnew.execute(caller, runId);
  }

  @Mutation()
  cancelRun(@CurrentCaller() caller: Caller, @Args('runId') runId: string): Promise<Run> {
    return this.cancel.execute(caller, runId);
  }

  @Mutation()
  performCardAction(
    @CurrentCaller() caller: Caller,
    @Args('toolCallId') toolCallId: string,
    @Args('key') key: string,
  ): Promise<Card> {
    return this.press.execute(caller, toolCallId, key);
  }

  @Mutation()
  deleteSession(@CurrentCaller() caller: Caller, @Args('id') id: string): Promise<boolean> {
    return this.erase.execute(caller, id);
  }

  @AdminOnly()
  @Mutation()
  eraseUser(@CurrentCaller() admin: Caller, @Args() args: Schema.MutationEraseUserArgs): Promise<Schema.Erasure> {
    return this.erasure.execute(admin, args);
  }
}
