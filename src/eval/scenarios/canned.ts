import { READ_TOOL_RESULT } from '../../agent/index.js';
import { type Card, card, errorCard, jsonCard } from '../../tools/index.js';
import type { CannedResult } from './suite-schema.js';

/** Among a scenario's `tools`, it stands for those that are not named. */
export const OTHER_TOOLS = '*';

/** One trial's canned results. A tool's are given in order, and the last again for any later call. */
export class Canned {
  private readonly callIds = new Map<string, string[]>();

  constructor(private readonly byTool: Record<string, CannedResult[]>) {}

  has(tool: string): boolean {
    return this.listOf(tool) !== undefined;
  }

  /** A call that is tried again gets the same one. */
  take(tool: string, callId: string): CannedResult | undefined {
    const ids = this.callIds.get(tool) ?? [];
    if (!ids.includes(callId)) ids.push(callId);
    this.callIds.set(tool, ids);
    const list = this.listOf(tool);
    return list?.[ids.indexOf(callId)] ?? list?.at(-1);
  }

  private listOf(tool: string): CannedResult[] | undefined {
    if (Object.hasOwn(this.byTool, tool)) return this.byTool[tool];
    return tool === READ_TOOL_RESULT ? undefined : this.byTool[OTHER_TOOLS];
  }
}

export function cardOf({ result = null, card: fields, error }: CannedResult, code = 'FAILED'): Card {
  if (error) return errorCard(code, error);
  return fields ? card({ ...fields, data: fields.data ?? null }) : jsonCard(result);
}
