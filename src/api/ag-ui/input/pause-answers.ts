import { Injectable, Logger } from '@nestjs/common';
import { AnswerClientToolsCommand, ResumeRunCommand, unansweredCalls } from '../../../agent/index.js';
import type { Caller } from '../../../auth/index.js';
import { beginningOf, type ErrorCode, parseInput, type Schema, TercetError } from '../../../platform/index.js';
import type { Conversation, Run, RunState } from '../../../sessions/index.js';
import { type ResumeEntry, resumePayload } from './run-agent-input.js';

/** Hands on what a client says to a paused run: decisions on its interrupts, and the results of the client's tools. */
@Injectable()
export class PauseAnswers {
  private readonly logger = new Logger('AG-UI');

  constructor(
    private readonly resume: ResumeRunCommand,
    private readonly answer: AnswerClientToolsCommand,
  ) {}

  /** Returns the newest run that the entries were about, as it now is. */
  async decide(caller: Caller, { runs }: Conversation, entries: ResumeEntry[]): Promise<Run | undefined> {
    const known = new Set(runs.flatMap(({ approvals }) => approvals.map(({ id }) => id)));
    const unknown = entries.filter(({ interruptId }) => !known.has(interruptId)).map(({ interruptId }) => interruptId);
    if (unknown.length > 0)
      this.logger.warn(`Skipped unknown interrupts: ${beginningOf(JSON.stringify(unknown), 200)}`);

    let decided: Run | undefined;
    for (const { run, approvals } of runs) {
      const decisions: Schema.DecisionInput[] = [];
      const dismissed: Schema.DecisionInput[] = [];
      for (const { id: approvalId, status } of approvals) {
        const index = entries.findIndex(({ interruptId }) => interruptId === approvalId);
        const entry = entries[index];
        if (entry?.status === 'resolved') {
          const { approved, ...rest } = parseInput(entry.payload, resumePayload, ['resume', index, 'payload']);
          decisions.push({ approvalId, approve: approved, ...rest });
        } else if (entry && status === 'PENDING') dismissed.push({ approvalId, approve: false });
      }
      if (decisions.length > 0) decided = await this.resume.execute(caller, { runId: run.id, decisions });
      for (const decision of dismissed) {
        decided = await this.resume
          .execute(caller, { runId: run.id, decisions: [decision] })
          .catch(unless('APPROVAL_CLOSED'));
      }
    }
    return decided;
  }

  /** Returns the run that waited for some of them, as it now is. */
  async giveResults(
    caller: Caller,
    { runs }: Conversation,
    sent: Schema.ClientToolAnswerInput[],
  ): Promise<Run | undefined> {
    const waiting = runs.find(({ run }) => run.status === 'AWAITING_CLIENT_TOOL');
    const answers = waiting ? sent.filter(({ toolCallId }) => awaits(waiting, toolCallId)) : [];
    if (!waiting || answers.length === 0) return undefined;
    return this.answer.execute(caller, { runId: waiting.run.id, answers }).catch(unless('CONFLICT'));
  }
}

function awaits(state: RunState, toolCallId: string): boolean {
  return unansweredCalls(state).some(({ id }) => id === toolCallId);
}

/** The pause may have ended since the conversation was read. The stream will show how. */
function unless(code: ErrorCode): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof TercetError && error.code === code)) throw error;
  };
}
