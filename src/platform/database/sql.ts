import { createHash } from 'node:crypto';
import type pg from 'pg';
import { messageOf } from '../errors/message-of.js';
import { adviceFor } from './advice-for.js';
import { DatabaseFault, isConnectionFault } from './database-fault.js';

/** Where a statement runs: the pool, a transaction, or a connection of its own. */
export interface Sql {
  /** `text` is prepared once on each connection, so it must be a constant: pass what varies in `values`. */
  query<Row>(text: string, values?: unknown[]): Promise<Row[]>;
}

/** A reply that a proxy swallowed must not hold a run or a request for ever. */
const REPLY_TIMEOUT_MS = 10_000;

const names = new Map<string, string>();

function nameOf(text: string): string {
  let name = names.get(text);
  if (!name) names.set(text, (name = `tercet_${createHash('sha1').update(text).digest('hex')}`));
  return name;
}

/** Without `values` the text is sent as it is, and may hold several statements. */
export async function runStatement<Row>(
  on: pg.Pool | pg.ClientBase,
  text: string,
  values?: unknown[],
  prepare = values !== undefined,
): Promise<Row[]> {
  const config = { text, values, name: prepare ? nameOf(text) : undefined, query_timeout: REPLY_TIMEOUT_MS };
  try {
    return (await on.query(config)).rows as Row[];
  } catch (error) {
    throw asFault(error);
  }
}

/** For an error that the driver threw. */
export function asFault(error: unknown): unknown {
  if (error instanceof DatabaseFault || !isConnectionFault(error)) return error;
  return new DatabaseFault(`Postgres is not answering (${messageOf(error)}). ${adviceFor(error) ?? ''}`.trim(), {
    cause: error,
  });
}
