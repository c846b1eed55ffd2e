import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Caller } from '../../auth/index.js';
import { badInput, Database, notFound, parseId, quoted, TercetError } from '../../platform/index.js';
import { isTask, RunsService } from '../../sessions/index.js';
import { type Card, type Tool, ToolRegistry } from '../../tools/index.js';
import { Agents } from '../definitions/agents.js';
import { isStoring } from '../results/stored-result-card.js';
import { CardPresser } from './card-presser.js';
import { loadPress, type PressState } from './press-record.js';

const WAIT_MS = 100;

/** Presses a button on a card. Each key of a call takes effect once; the others who press it get the card it left. */
@Injectable()
export class PerformCardActionCommand {
  constructor(
    private readonly database: Database,
    private readonly runs: RunsService,
    private readonly registry: ToolRegistry,
    private readonly agents: Agents,
    private readonly presser: CardPresser,
  ) {}

  async execute(caller: Caller, toolCallId: string, key: string): Promise<Card> {
    const id = parseId(toolCallId, 'toolCallId');
    let call = await loadPress(this.database, id);
    const run = call && (await this.runs.find(caller, call.runId, 'run.continue'));
    // The same buttons are on its parent's copy, and must not work once on each.
    if (run && isTask(run))
      throw badInput(`This is a task's call. Press the button on the call "${run.parentCallId}".`);

    for (; call && run; call = await loadPress(this.database, id)) {
      if (call.overdue) {
        await this.presser.giveUpOn(run, call, this.registry.find(call.name));
        continue;
      }
      if (!call.pressEndsAt) {
        if (call.card && call.pressed.includes(key)) return call.card;
        // The worker is about to replace the card, and would write over the action's.
        if (isStoring(call)) throw new TercetError('UNAVAILABLE', 'The result is still being stored. Press again.');
        const tool = await this.agents.findTool(run.agent, caller, call.name);
        const card = await this.presser.press({ caller, run, call, key, ...this.offered(call, key, tool) });
        if (card) return card;
      }
      // Another press of this card is under way, perhaps in another process.
      await sleep(WAIT_MS);
    }
    throw notFound('tool call', id);
  }

  private offered({ name, card }: PressState, key: string, tool: Tool | undefined) {
    const buttons = card?.actions.filter(({ url }) => url === undefined).map((action) => action.key) ?? [];
    if (!card || !buttons.includes(key)) {
      throw badInput(`The card has no button ${quoted(key)}. It has: ${buttons.join(', ') || 'none'}.`);
    }
    if (!tool && this.registry.find(name))
      throw new TercetError('FORBIDDEN', `You may no longer use the tool "${name}".`);
    if (!tool?.hasAction(key))
      throw new TercetError('CONFLICT', `The tool "${name}" no longer has the action "${key}".`);
    return { tool, card };
  }
}
