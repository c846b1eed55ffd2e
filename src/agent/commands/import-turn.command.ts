import { Injectable } from '@nestjs/common';
import type { Caller } from '../../auth/index.js';
import { Database, DEFAULT_AGENT, newId, Settings } from '../../platform/index.js';
import { insertRun, type RunRecord, type ToolCall } from '../../sessions/index.js';
import { ToolRegistry } from '../../tools/index.js';
import type { CallResult } from '../calls/call-results.js';
import { Agents } from '../definitions/agents.js';
import { updateCall } from '../transitions/calls.js';
import { addCall, addMessage } from '../transitions/replies.js';
import { checkMessage, type StartRun } from './check-message.js';
import { MessageAttachments } from './message-attachments.js';
import { SessionLock } from './session-lock.js';

/** A turn that took place elsewhere. */
export interface PastTurn {
  message: StartRun;
  /** Its text is Tercet's own, as a follow-up's is. */
  isNotice: boolean;
  calls: (Pick<ToolCall, 'name' | 'args'> & CallResult)[];
  answer: string;
  status: 'COMPLETED' | 'FAILED' | 'CANCELLED';
}

/** Stores a turn that has ended, as a scenario's history. No model or tool is called, and nobody follows its events. */
@Injectable()
export class ImportTurnCommand {
  constructor(
    private readonly database: Database,
    private readonly lock: SessionLock,
    private readonly agents: Agents,
    private readonly registry: ToolRegistry,
    private readonly media: MessageAttachments,
    private readonly settings: Settings,
  ) {}

  async execute(caller: Caller, turn: PastTurn): Promise<void> {
    const agent = turn.message.agent ?? DEFAULT_AGENT;
    const role = turn.isNotice ? ('SYSTEM' as const) : undefined;
    const sent = {
      ...checkMessage(caller, turn.message, this.settings.limits),
      agent,
      agentIsAssumed: false,
      clientTools: null,
      role,
    };
    const { stages } = await this.agents.get(agent, caller);
    const message = sent.attachmentIds ? await this.media.read(sent, sent.attachmentIds, stages) : sent;

    await this.database.transaction(async (transaction) => {
      const { run } = (await insertRun(transaction, message, { underLock: true }))!;
      await this.media.claim(transaction, message, run);
      const session = (await this.lock.within(transaction, run.sessionId))!;
      this.fill(await session.load(run.id), turn);
      await session.write();
    });
  }

  private fill(record: RunRecord, { calls, answer, status }: PastTurn): void {
    record.update({ stage: 'execution' });
    for (const { name, args, ...result } of calls) {
      const { untrusted = false, effect = null } = this.registry.find(name) ?? {};
      const call = {
        id: newId(),
        index: 0,
        name,
        args,
        effect,
        untrusted,
        idempotent: false,
        runsAs: null,
        rule: null,
        needsApproval: false,
      };
      updateCall(record, addCall(record, addMessage(record, { text: '', shown: true }), call), result);
      if (untrusted && result.status !== 'NOT_RUN') record.distrust([name]);
    }
    const answerId = answer ? addMessage(record, { text: answer, shown: true }).id : null;
    record.update({ status, answerId, finishedAt: new Date() });
  }
}
