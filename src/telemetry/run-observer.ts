import { Injectable, Logger, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { Agents, RunWatch } from '../agent/index.js';
import { messageOf, Settings } from '../platform/index.js';
import type { Run } from '../sessions/index.js';
import { ToolRegistry } from '../tools/index.js';
import { type Fact, factsOfCommit, factsOfTaking } from './facts.js';
import { Metrics } from './metrics/metrics.js';
import type { RunTracer } from './traces/run-tracer.js';

/** Turns what this process commits into metrics and spans. The agent knows of neither. */
@Injectable()
export class RunObserver implements OnModuleInit, OnApplicationShutdown {
  private readonly logger = new Logger(RunObserver.name);
  private tracer: RunTracer | undefined;

  constructor(
    private readonly watch: RunWatch,
    private readonly metrics: Metrics,
    private readonly settings: Settings,
    private readonly registry: ToolRegistry,
    private readonly agents: Agents,
  ) {}

  async onModuleInit(): Promise<void> {
    const { settings, registry } = this;
    if (settings.tracing) {
      const { RunTracer } = await import('./traces/run-tracer.js');
      const stagesOf = (agent: string) => this.agents.fixedSettingsOf(agent)?.stages;
      this.tracer = await RunTracer.start(settings.tracing, { stagesOf, registry });
    }
    this.watch.on('taken', (state) => this.observe(state.run, () => factsOfTaking(state)));
    this.watch.on('committed', (committed) => this.observe(committed.run, () => factsOfCommit(committed)));
  }

  async onApplicationShutdown(): Promise<void> {
    await this.tracer?.stop();
  }

  private observe(run: Run, derive: () => Fact[]): void {
    try {
      const facts = derive();
      for (const fact of facts) this.metrics.record(run, fact);
      this.tracer?.record(run, facts);
    } catch (error) {
      this.logger.error(`A step of the run ${run.id} is missing from the metrics or its trace: ${messageOf(error)}`);
    }
  }
}
