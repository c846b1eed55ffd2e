import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { type Caller, ownerOf } from '../../auth/index.js';
import { SpendTotals } from '../../ledger/index.js';
import { Outbox } from '../../outbox/index.js';
import {
  checkWritten,
  closedObject,
  Database,
  LRUCache,
  type Schema,
  Settings,
  TercetError,
} from '../../platform/index.js';
import { AGENTS_CONFIG, type AgentsConfig, type Budget } from '../definitions/agents-config.js';
import { callConfigFunction, configFault } from '../definitions/call-config-function.js';

const amount = z.number().min(0).optional();
const budgetsSchema = z
  .array(
    closedObject({
      scope: z.enum(['tenant', 'user']),
      per: z.enum(['day', 'month']),
      cost: amount,
      tokens: amount,
    }).refine(({ cost, tokens }) => cost !== undefined || tokens !== undefined, 'must have cost or tokens'),
  )
  .max(20)
  .nullish();

/** Holds each caller to the budgets that the config gives them, by the ledger's totals. */
@Injectable()
export class Budgets {
  /** A user who keeps trying must not flood the team's receivers. */
  private readonly announced = new LRUCache<string, true>({ max: 10_000, ttl: 60_000 });

  constructor(
    @Inject(AGENTS_CONFIG) private readonly config: AgentsConfig,
    private readonly totals: SpendTotals,
    private readonly outbox: Outbox,
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  get areSet(): boolean {
    return this.config.budgets !== undefined;
  }

  /** Throws if one is used up, and also if the team's function fails: nothing is spent unchecked. */
  async check(caller: Caller): Promise<void> {
    const spent = (await this.of(caller)).filter(({ exceeded }) => exceeded);
    const last = spent.sort((a, b) => +a.resetsAt - +b.resetsAt).at(-1);
    if (!last) return;
    const whose = last.scope === 'user' ? 'Your' : "Your organization's";
    const message = `${whose} budget for the ${last.per} is used up. It begins anew at ${last.resetsAt.toISOString()}.`;
    throw new TercetError('BUDGET_EXCEEDED', message, {
      retryAfterSeconds: Math.ceil((+last.resetsAt - Date.now()) / 1000),
    });
  }

  /** For a message that is to be accepted. A run that fails says so itself. */
  async admit(caller: Caller, agent: string): Promise<void> {
    try {
      await this.check(caller);
    } catch (error) {
      if (error instanceof TercetError && error.code === 'BUDGET_EXCEEDED') await this.announce(caller, agent);
      throw error;
    }
  }

  async of(caller: Caller): Promise<Schema.Budget[]> {
    const budgets = await this.askConfig(caller);
    const now = new Date();
    const totals = budgets.length > 0 ? await this.totals.of(ownerOf(caller), now) : [];
    return budgets.map(({ scope, per, cost = null, tokens = null }) => {
      const { cost: costUsed = 0, tokens: tokensUsed = 0 } =
        totals.find((total) => total.scope === scope && total.per === per) ?? {};
      const exceeded = costUsed >= (cost ?? Infinity) || tokensUsed >= (tokens ?? Infinity);
      return { scope, per, cost, tokens, costUsed, tokensUsed, exceeded, resetsAt: endOf(per, now) };
    });
  }

  private async announce({ userId, tenantId }: Caller, agent: string): Promise<void> {
    const key = JSON.stringify([tenantId, userId]);
    if (this.announced.has(key)) return;
    this.announced.set(key, true);
    const ids = { runId: null, sessionId: null, rootSessionId: null, userId, tenantId: tenantId ?? null };
    await this.outbox.write(this.database, { type: 'budget.exceeded', data: { ...ids, agent, trigger: 'MESSAGE' } });
  }

  private async askConfig(caller: Caller): Promise<Budget[]> {
    const { budgets } = this.config;
    if (!budgets) return [];
    const returned = await callConfigFunction('budgets', this.settings.limits.configFunctionMs, () =>
      budgets(structuredClone(caller)),
    );
    const { value, faults } = checkWritten(budgetsSchema, returned);
    if (faults.length > 0)
      throw configFault(`budgets returned wrong settings. ${faults.map(({ message }) => message).join(' ')}`);
    if (this.settings.prices.size === 0 && value?.some(({ cost }) => cost)) {
      throw configFault('budgets returned a cost, but the config has no prices, so it could never be reached.');
    }
    return value ?? [];
  }
}

function endOf(period: Budget['per'], now: Date): Date {
  const [year, month] = [now.getUTCFullYear(), now.getUTCMonth()];
  return new Date(period === 'day' ? Date.UTC(year, month, now.getUTCDate() + 1) : Date.UTC(year, month + 1));
}
