import type { DynamicModule } from '@nestjs/common';
import type { Caller, Identified } from '../../auth/index.js';
import type { AgentConfig } from '../../platform/index.js';

type MaybePromise<T> = T | Promise<T>;

/** Returns the agent as it is for this caller, or nothing if to them it does not exist. */
export type AgentFunction = (context: { caller: Caller }) => MaybePromise<AgentConfig | null | undefined>;

/** With `cost`, `tokens` or both. Days and months are in UTC. */
export interface Budget {
  scope: 'tenant' | 'user';
  per: 'day' | 'month';
  cost?: number | undefined;
  tokens?: number | undefined;
}

export interface AgentsConfig {
  /** Asked before each message and each call to a model. */
  budgets?: ((caller: Caller) => MaybePromise<Budget[] | null | undefined>) | undefined;
  /** Asked before a schedule fires or a task runs, when the user's token is long gone. Return them as they are now, or nothing to stop it. */
  refreshCaller?: ((caller: Caller) => MaybePromise<Identified | null | undefined>) | undefined;
  /** By name. The top level of the config is the agent `default`, and the base of every other. */
  agents?: Record<string, AgentConfig | AgentFunction> | undefined;
  /** Called before a message is accepted or retried, on every transport. Throw a `Refusal` to refuse it. */
  beforeRun?: ((message: { caller: Caller; agent: string; text: string }) => MaybePromise<unknown>) | undefined;
}

export const AGENTS_CONFIG = Symbol('agents config');

/** Global, so that `AgentModule` stays a plain class that a team's own modules can import. */
export function agentsConfigModule(config: AgentsConfig): DynamicModule {
  return {
    module: class AgentsConfigModule {},
    global: true,
    providers: [{ provide: AGENTS_CONFIG, useValue: config }],
    exports: [AGENTS_CONFIG],
  };
}
