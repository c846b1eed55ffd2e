import { Injectable } from '@nestjs/common';
import { collectDefaultMetrics, Registry } from 'prom-client';
import type { ModelCall, Run, ToolCall } from '../../sessions/index.js';
import { ToolRegistry } from '../../tools/index.js';
import type { Fact, Period } from '../facts.js';
import { toolLabel } from '../tool-label.js';
import { Backlog } from './backlog.js';
import { createInstruments } from './instruments.js';

// The two ends may be read from the clocks of two machines.
const secondsOf = ({ from, to }: Period) => Math.max(0, to.getTime() - from.getTime()) / 1000;

/** What this process has counted since it started. The registry is its own, so an app's use of prom-client cannot clash. */
@Injectable()
export class Metrics {
  private readonly registry = new Registry();
  private readonly of = createInstruments(this.registry);
  private watchesProcess = false;

  constructor(
    private readonly tools: ToolRegistry,
    private readonly backlog: Backlog,
  ) {
    // A series that first appears with the value 1 shows no increase, and an alert would miss it.
    for (const outcome of ['completed', 'failed', 'cancelled']) this.of.runs.inc({ outcome }, 0);
    for (const cause of ['expired_lease', 'handover']) this.of.recoveries.inc({ cause }, 0);
  }

  async scrape(): Promise<string> {
    // These sample the event loop every 10 ms, which a process that nobody scrapes is spared.
    if (!this.watchesProcess) collectDefaultMetrics({ register: this.registry });
    this.watchesProcess = true;
    return (await this.backlog.scrape()) + (await this.registry.metrics());
  }

  record(run: Run, fact: Fact): void {
    const { of } = this;
    switch (fact.kind) {
      case 'accepted':
        return of.accepted.inc();
      case 'recovered':
        return of.recoveries.inc({ cause: fact.cause });
      case 'queued':
        return of.queueWait.observe(secondsOf(fact));
      case 'first-token':
        return of.firstToken.observe(secondsOf(fact));
      case 'stage':
        return of.stage.observe({ stage: fact.stage }, secondsOf(fact));
      case 'model-call':
        return this.recordModelCall(fact.call);
      case 'tool-call':
        return this.recordToolCall(fact.call);
      case 'approval':
        return of.approvals.inc({ status: fact.approval.status.toLowerCase() });
      case 'ended':
        if (run.error) of.failures.inc({ code: run.error.code });
        return of.runs.inc({ outcome: run.status.toLowerCase() });
    }
  }

  private recordModelCall({ stage, model, durationMs, firstTokenMs, inputTokens, outputTokens }: ModelCall): void {
    this.of.model.observe({ stage, model }, durationMs / 1000);
    if (firstTokenMs !== null) this.of.modelFirstToken.observe({ stage, model }, firstTokenMs / 1000);
    if (inputTokens) this.of.tokens.inc({ stage, model, type: 'input' }, inputTokens);
    if (outputTokens) this.of.tokens.inc({ stage, model, type: 'output' }, outputTokens);
  }

  private recordToolCall(call: ToolCall): void {
    const { status, startedAt: from, finishedAt: to } = call;
    const tool = toolLabel(call, this.tools);
    this.of.toolCalls.inc({ tool, status: status.toLowerCase() });
    if (status === 'OUTCOME_UNKNOWN') this.of.unknownOutcomes.inc();
    if (from && to && status !== 'DEFERRED') this.of.tool.observe({ tool }, secondsOf({ from, to }));
  }
}
