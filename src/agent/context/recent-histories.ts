import { Injectable } from '@nestjs/common';
import { Database, LRUCache } from '../../platform/index.js';
import type { Run, Turn } from '../../sessions/index.js';
import { withHiddenTurns } from './earlier-calls.js';
import { type History, loadHistory, type Window } from './load-history.js';

const KEPT_CHARS = 16_000_000;
const KEPT_MS = 10 * 60_000;
const TURN_CHARS = 1000;

/** Keeps the turns of the sessions that this worker served last, so that it need not read them again for each message. */
@Injectable()
export class RecentHistories {
  private readonly turns = new LRUCache<string, Window>({
    maxSize: KEPT_CHARS,
    sizeCalculation: ({ turns }) => turns.reduce((sum, turn) => sum + sizeOf(turn), 0),
    ttl: KEPT_MS,
    ttlAutopurge: true,
  });

  constructor(private readonly database: Database) {}

  async before({ sessionId, turn }: Run, tokens: number): Promise<History> {
    const { first, ...history } = await loadHistory(this.database, sessionId, turn, tokens, this.turns.get(sessionId));
    const said = history.turns.map(({ run, messages }) => ({ run, messages, calls: [] }));
    if (said.length > 0) this.turns.set(sessionId, { first, turns: said });
    return { ...history, turns: await withHiddenTurns(this.database, history.turns) };
  }
}

function sizeOf({ run, messages }: Turn): number {
  const jsonSize = (value: unknown) => (value ? JSON.stringify(value).length : 0);
  return messages.reduce(
    (sum, { text, replay, documents }) => sum + text.length + jsonSize(replay) + jsonSize(documents),
    TURN_CHARS + jsonSize(run.context),
  );
}
