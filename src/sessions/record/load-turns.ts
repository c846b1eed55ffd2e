import type { Sql } from '../../platform/index.js';
import type { Message } from '../entities/message.entity.js';
import type { Run } from '../entities/run.entity.js';
import type { ToolCall } from '../entities/tool-call.entity.js';
import { isVisibleIn } from './hidden-turns.js';

/** As much of a run as a model is told. A `RunState` is one. */
export interface Turn {
  run: Pick<Run, 'id' | 'replaces' | 'turn' | 'status' | 'trigger' | 'sentAt' | 'timeZone' | 'locale' | 'context'> & {
    refused?: boolean | null;
  };
  messages: readonly Pick<Message, 'id' | 'role' | 'text' | 'attachmentIds' | 'documents' | 'controls' | 'replay'>[];
  calls: readonly Pick<
    ToolCall,
    'id' | 'runId' | 'messageId' | 'index' | 'name' | 'args' | 'proposedArgs' | 'status' | 'card' | 'pressed'
  >[];
  /** What was done in the turns that it hid. */
  effects?: Turn['calls'];
}

/** The columns of a `TurnsRow`, for conditions on "sessionId" and turn. */
export const turnColumns = (range: string, rangeOfCalls = range) => `
    (SELECT coalesce(json_agg(row ORDER BY turn), '[]') FROM (
      SELECT id, replaces, turn, status, trigger, "sentAt", "timeZone", locale, context, error->'refused' AS refused FROM tercet.run
      WHERE ${range}
    ) row) AS runs,
    (SELECT coalesce(json_agg(row ORDER BY turn, position), '[]') FROM (
      SELECT turn, position, id, role, text, "attachmentIds", documents, controls, replay FROM tercet.message
      WHERE ${range} AND shown
    ) row) AS messages,
    (SELECT coalesce(json_agg(row ORDER BY turn, position), '[]') FROM (
      SELECT turn, position, id, "runId", "messageId", index, name, args, "proposedArgs", status, card, pressed
      FROM tercet.tool_call WHERE ${rangeOfCalls}
    ) row) AS calls`;

type Numbered<List extends readonly unknown[]> = (List[number] & { turn: number })[];

export interface TurnsRow {
  runs: Turn['run'][];
  messages: Numbered<Turn['messages']>;
  calls: Numbered<Turn['calls']>;
}

const LOAD = `SELECT ${turnColumns(`"sessionId" = $1 AND turn >= $2 AND turn < $3 AND ${isVisibleIn('$1')}`)}`;

/** The visible turns from `from` up to but not including `before`, oldest first. */
export async function loadTurns(sql: Sql, sessionId: string, from: number, before: number): Promise<Turn[]> {
  if (from >= before) return [];
  const [row] = await sql.query<TurnsRow>(LOAD, [sessionId, from, before]);
  return toTurns(row!);
}

/** `earlier` are turns that were read before, and of which the row has only the calls. */
export function toTurns(row: TurnsRow, earlier: Turn[] = []): Turn[] {
  const turns = new Map<number, Turn>(earlier.map((turn) => [turn.run.turn, { ...turn, calls: [] }]));
  for (const run of row.runs) {
    turns.set(run.turn, { run: { ...run, sentAt: new Date(run.sentAt) }, messages: [], calls: [] });
  }
  for (const message of row.messages) {
    const turn = turns.get(message.turn);
    if (turn) turn.messages = [...turn.messages, message];
  }
  for (const call of row.calls) {
    const turn = turns.get(call.turn);
    if (turn) turn.calls = [...turn.calls, call];
  }
  return [...turns.values()];
}
