import { Injectable } from '@nestjs/common';
import { type Caller, ownerOf } from '../../auth/index.js';
import { Ledger, type SpendEntry } from '../../ledger/index.js';
import type { ChatModel, ChatReply, ChatRequest, RequestUsage } from '../../llm/index.js';
import { Budgets } from '../budgets/budgets.js';
import type { AgentDefinition } from '../definitions/agent.js';

/** The conversation goes to no other endpoint, and under no other key, than its own agent's. */
export type Writer = AgentDefinition & { caller: Caller; sessionId: string };

export function modelOf({ stages: { intent, execution } }: AgentDefinition): ChatModel {
  return (intent.enabled ? intent : execution).model;
}

/** Makes the model calls that belong to no run. They count against the caller's budget all the same. */
@Injectable()
export class SideModel {
  private readonly calls = new Set<AbortController>();
  stopped = false;

  constructor(
    private readonly budgets: Budgets,
    private readonly ledger: Ledger,
  ) {}

  async ask(writer: Writer, purpose: 'summary' | 'title', request: ChatRequest): Promise<ChatReply> {
    const { settings, caller, sessionId } = writer;
    if (this.stopped) throw new Error('the worker is stopping');
    await this.budgets.check(caller);
    const spent: SpendEntry[] = [];
    const whose = { ...ownerOf(caller), runId: null, agent: settings.name, purpose, audioMs: 0 };
    const onUsage = (usage: RequestUsage) => void spent.push(this.ledger.entryOf({ ...usage, ...whose }));
    const call = new AbortController();
    const outOfTime = () => call.abort(new Error('it took longer than limits.runWorkingMs'));
    const deadline = setTimeout(outOfTime, settings.limits.runWorkingMs);
    this.calls.add(call);
    try {
      return await modelOf(writer).reply(request, { sessionId, signal: call.signal, onUsage });
    } finally {
      clearTimeout(deadline);
      this.calls.delete(call);
      await this.ledger.write(spent);
    }
  }

  stop(): void {
    this.stopped = true;
    for (const call of this.calls) call.abort();
  }
}
