import type { Sql } from '../platform/index.js';
import type { Delivery } from './notice.js';

// The statements by which deliveries are written, claimed and ended. A claim is a later `dueAt`, which its worker keeps moving.

/** `delayMs` is the wait before a worker may claim it. */
export type NewDelivery = Delivery & { delayMs: number };

const inMs = (parameter: string) => `now() + ${parameter} * interval '1 millisecond'`;

/** For a parameter that holds new deliveries as JSON. `beside` is a relation without whose row nothing is written. */
export const insertDeliveries = (parameter: string, beside = '(SELECT) always'): string => `
  INSERT INTO tercet.outbox (id, receiver, type, data, "createdAt", "dueAt")
  SELECT row.id, row.receiver, row.type, row.data, row."createdAt", ${inMs('row."delayMs"')}
  FROM ${beside}, json_to_recordset(${parameter})
    row (id uuid, receiver text, type text, data json, "createdAt" timestamptz, "delayMs" integer)`;

const CLAIM = `
  UPDATE tercet.outbox SET "dueAt" = ${inMs('$4')}
  WHERE id = ANY (ARRAY(
    SELECT due.id FROM unnest($1::text[], $2::integer[]) lane (name, room), LATERAL (
      SELECT id FROM tercet.outbox WHERE receiver = lane.name AND "dueAt" <= now() AND id <> ALL ($3::uuid[])
      ORDER BY "dueAt" LIMIT lane.room FOR UPDATE SKIP LOCKED
    ) due
  ))
  RETURNING id, receiver, type, data, "createdAt", attempts`;

/** At most `room` for each receiver. */
export function claim(sql: Sql, room: Map<string, number>, inFlight: string[], ms: number): Promise<Delivery[]> {
  return sql.query(CLAIM, [[...room.keys()], [...room.values()], inFlight, ms]);
}

// By the attempts too, so that a late renewal cannot cut short the wait after a failure.
const RENEW = `
  UPDATE tercet.outbox SET "dueAt" = ${inMs('$3')}
  WHERE id IN (
    SELECT id FROM tercet.outbox JOIN unnest($1::uuid[], $2::integer[]) mine (id, attempts) USING (id, attempts)
    WHERE id = ANY ($1) FOR UPDATE OF outbox SKIP LOCKED
  )`;

export async function renew(sql: Sql, claimed: Delivery[], ms: number): Promise<void> {
  await sql.query(RENEW, [claimed.map(({ id }) => id), claimed.map(({ attempts }) => attempts), ms]);
}

export async function remove(sql: Sql, { id }: Delivery): Promise<void> {
  await sql.query('DELETE FROM tercet.outbox WHERE id = $1', [id]);
}

const POSTPONE = `
  UPDATE tercet.outbox SET attempts = attempts + 1, error = $2,
    "dueAt" = CASE WHEN $4::float8 IS NULL OR ${inMs('-$4')} < "triedSince" THEN ${inMs('$3')} END
  WHERE id = $1 RETURNING "dueAt"`;

/** False if it is given up, having been tried for `retryMs`. With null it never is. */
export async function postpone(
  sql: Sql,
  { id }: Delivery,
  { error, waitMs, retryMs }: { error: string; waitMs: number; retryMs: number | null },
): Promise<boolean> {
  const [row] = await sql.query<{ dueAt: Date | null }>(POSTPONE, [id, error, waitMs, retryMs]);
  return row?.dueAt !== null;
}
