import { createHash, type Hash } from 'node:crypto';
import type { Anthropic } from '@anthropic-ai/sdk';

export function isThought({ type }: { type: string }): boolean {
  return type === 'thinking' || type === 'redacted_thinking';
}

/**
 * A hash of a request so far. A thinking block's signature covers everything before it, and the request is refused if
 * any of that has changed. So a reply is stored with this hash, and its thinking is sent back only where that matches.
 */
export class Prefix {
  private readonly hash: Hash;

  constructor(system: string, tools: Anthropic.Tool[]) {
    this.hash = createHash('sha256').update(JSON.stringify([system, tools]));
  }

  add(turn: Anthropic.MessageParam): void {
    this.hash.update(JSON.stringify(turn));
  }

  /** For the last thought of an assistant message that comes next. Undefined if it has none. */
  beforeThoughtsOf(content: Anthropic.ContentBlockParam[]): string | undefined {
    const last = content.findLastIndex(isThought);
    if (last < 0) return undefined;
    const others = content.slice(0, last).filter((block) => !isThought(block));
    return this.hash.copy().update(JSON.stringify(others)).digest('base64url').slice(0, 16);
  }
}
