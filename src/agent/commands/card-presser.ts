import { Injectable } from '@nestjs/common';
import type { Caller } from '../../auth/index.js';
import { auditEntry, writeAudit } from '../../ledger/index.js';
import {
  Database,
  isDatabaseFault,
  LONGEST_TIMER_MS,
  type Sql,
  TercetError,
  type Transaction,
} from '../../platform/index.js';
import { appendEvent, EventHub, type LoggedEvent, type Run } from '../../sessions/index.js';
import { type Card, type Tool, type ToolContext, ToolError } from '../../tools/index.js';
import { outcomeUnknown } from '../calls/call-results.js';
import { explainFailure } from '../calls/explain-failure.js';
import { ToolConnections } from '../calls/tool-connections.js';
import { toolContextOf } from '../calls/tool-context.js';
import { markPress, type PressState, settlePress, takeTurnAt, unmarkPress } from './press-record.js';

/** Beyond the tool's timeout, for recording what it said. */
const GRACE_MS = 5000;
const SLOT_WAIT_MS = 10_000;

export interface Press {
  caller: Caller;
  run: Run;
  call: PressState;
  card: Card;
  tool: Tool;
  key: string;
}

/** Rolls back: the call was changed or deleted after it was read. */
class Overtaken extends Error {}

/** Runs a card's action in the way that its tool's effect needs in order to happen at most once. */
@Injectable()
export class CardPresser {
  constructor(
    private readonly database: Database,
    private readonly connections: ToolConnections,
    private readonly hub: EventHub,
  ) {}

  /** The new card, or undefined if another press came first. */
  press(press: Press): Promise<Card | undefined> {
    return press.tool.effect === 'database' ? this.inTransaction(press) : this.outside(press);
  }

  /** For a press that was sent and never answered. */
  async giveUpOn(run: Run, call: PressState, tool: Tool | undefined, why = 'It was interrupted.'): Promise<void> {
    if (tool && isRepeatable(tool)) return unmarkPress(this.database, call);
    await this.commit(run, call, call.pressed, async () => unknownCard(call, why));
  }

  /** The action's writes, the new card and its event commit together. */
  private async inTransaction(press: Press): Promise<Card | undefined> {
    const { run, call, card, tool, key } = press;
    const act = async (transaction: Transaction) => {
      if (!(await takeTurnAt(transaction, call, timeoutOf(tool)))) throw new Overtaken();
      await auditPress(transaction, press);
      try {
        const next = await tool.act(key, card, { ...contextOf(press), db: transaction.manager });
        await transaction.query('SET CONSTRAINTS ALL IMMEDIATE');
        return next;
      } catch (error) {
        throw isDatabaseFault(error) ? error : refusalOf(tool, error);
      }
    };
    const waited = AbortSignal.timeout(SLOT_WAIT_MS);
    try {
      return await this.connections.use(run, waited, () => this.commit(run, call, [...call.pressed, key], act));
    } catch (error) {
      throw error === waited.reason ? new TercetError('UNAVAILABLE', 'The server is busy. Press again.') : error;
    }
  }

  /** That it was sent is committed first, so that a crash cannot lead to a second sending. */
  private async outside(press: Press): Promise<Card | undefined> {
    const { run, card, tool, key } = press;
    const call = await this.database.transaction(async (transaction) => {
      const marked = await markPress(transaction, press.call, key, timeoutOf(tool));
      if (marked) await auditPress(transaction, press);
      return marked;
    });
    if (!call) return undefined;
    let next: Card;
    try {
      next = await this.connections.withDbIfRead(tool, contextOf(press), (context) => tool.act(key, card, context));
    } catch (error) {
      const refusal = refusalOf(tool, error);
      if (error instanceof ToolError || isRepeatable(tool)) {
        await unmarkPress(this.database, call);
        throw refusal;
      }
      await this.giveUpOn(run, call, tool, refusal.message);
      return undefined;
    }
    return this.commit(run, call, call.pressed, async () => next);
  }

  private async commit(
    run: Run,
    call: PressState,
    pressed: string[],
    makeCard: (transaction: Transaction) => Promise<Card>,
  ): Promise<Card | undefined> {
    let events: LoggedEvent[] = [];
    try {
      const card = await this.database.transaction(async (transaction) => {
        const value = { toolCallId: call.id, card: await makeCard(transaction) };
        // The event goes first since it locks the session, which is everywhere locked before its rows.
        events = await appendEvent(transaction, run.sessionId, run.id, { type: 'CUSTOM', name: 'CardUpdated', value });
        if (!(await settlePress(transaction, call, { pressed, card: value.card }))) throw new Overtaken();
        return value.card;
      });
      this.hub.announce(run.sessionId, events);
      return card;
    } catch (error) {
      if (error instanceof Overtaken) return undefined;
      throw error;
    }
  }
}

function auditPress(sql: Sql, { caller, run, call }: Press): Promise<void> {
  return writeAudit(
    sql,
    auditEntry('card.pressed', caller, run, { runId: run.id, toolCallId: call.id, toolName: call.name }),
  );
}

function contextOf({ run, call, caller, key }: Press): ToolContext {
  return { ...toolContextOf(run, call.id, new AbortController().signal, caller), idempotencyKey: `${call.id}:${key}` };
}

function timeoutOf({ timeoutMs }: Tool): number {
  return Math.min(timeoutMs + GRACE_MS, LONGEST_TIMER_MS);
}

function isRepeatable({ effect, idempotent }: Tool): boolean {
  return effect === 'read' || idempotent;
}

function refusalOf(tool: Tool, error: unknown): TercetError {
  if (error instanceof TercetError) return error;
  return new TercetError(error instanceof ToolError ? 'CONFLICT' : 'UPSTREAM_FAILED', explainFailure(tool, error));
}

/** It keeps what the card said, which the user and the model need in order to find out. */
function unknownCard({ card, pressed }: PressState, why: string): Card {
  const label = card?.actions.find(({ key }) => key === pressed.at(-1))?.label;
  const unknown = outcomeUnknown(`"${label}" was pressed. ${why}`).card;
  return {
    ...unknown,
    data: { ...(unknown.data as object), before: card?.data },
    text: `${card?.text}\n${unknown.text}`,
    actions: card?.actions.filter(({ url }) => url !== undefined) ?? [],
  };
}
