import { Injectable, Logger } from '@nestjs/common';
import { AnswerClientToolsCommand, ResumeRunCommand, unansweredCalls } from '../../../agent/index.js';
import type { Caller } from '../../../auth/index.js';
import {
  beginningOf,
  countValues,
  nestsTooDeeply,
  parseInput,
  parseLossless,
  type Schema,
  Settings,
  TercetError,
  unless,
} from '../../../platform/index.js';
import type { Conversation, Run } from '../../../sessions/index.js';
import { type ResumeEntry, resumePayload } from './run-agent-input.js';

/**
 * Hands on what a client says to a paused run: decisions on its interrupts, and the results of the client's tools. The pause
 * may have ended since the conversation was read, and the stream will then show how.
 */
@Injectable()
export class PauseAnswers {
  private readonly logger = new Logger('AG-UI');

  constructor(
    private readonly resume: ResumeRunCommand,
    private readonly answer: AnswerClientToolsCommand,
    private readonly settings: Settings,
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
    if (!waiting) return undefined;
    const awaited = unansweredCalls(waiting).flatMap(
      ({ id }) => sent.find(({ toolCallId }) => toolCallId === id) ?? [],
    );
    if (awaited.length === 0) return undefined;

    const { jsonValues } = this.settings.limits;
    if (awaited.reduce((count, { result }) => count + countValues(jsonIn(result), jsonValues), 0) > jsonValues) {
      throw new TercetError('TOO_LARGE', `The tool messages have more than ${jsonValues} values (limits.jsonValues).`);
    }
    const answers = awaited.map((answer) => ({ ...answer, result: valueOf(answer.result) }));
    return this.answer.execute(caller, { runId: waiting.run.id, answers }).catch(unless('CONFLICT'));
  }
}

/** Clients send a tool's result as a string, which is usually JSON. */
function jsonIn(content: unknown): string {
  return typeof content === 'string' && /^\s*[[{]/.test(content) ? content : '';
}

function valueOf(content: unknown): unknown {
  try {
    const value = parseLossless(jsonIn(content));
    return nestsTooDeeply(value) ? content : value;
  } catch {
    return content;
  }
}
