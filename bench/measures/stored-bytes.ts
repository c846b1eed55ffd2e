import { setTimeout as sleep } from 'node:timers/promises';
import type { Subject } from '../harness/subject.ts';

const ROW_HEADER_BYTES = 24;

// Column by column, since that gives a value's size as it is stored, compressed. A whole row would be unpacked first.
const QUERY_FOR_EACH_TABLE = `
  SELECT string_agg(query, ' UNION ALL ') AS query FROM (
    SELECT format('SELECT %L AS name, coalesce(sum(${ROW_HEADER_BYTES} + %s), 0)::float8 AS bytes FROM %s',
      relid::regclass, string_agg(format('coalesce(pg_column_size(%I), 0)', attname), ' + '), relid::regclass) AS query
    FROM pg_stat_user_tables JOIN pg_attribute ON attrelid = relid AND attnum > 0 AND NOT attisdropped
    WHERE relid::regclass::text <> 'tercet_queue.event'
    GROUP BY relid
  ) tables`;

/**
 * The live rows of every table, without indexes. `kept` is what stays once Tercet's events expire. BullMQ's log of its last
 * few hundred events is left out: it does not grow, and is trimmed in bursts that would hide a turn's own bytes.
 */
export async function storedBytes(subject: Subject): Promise<{ all: number; kept: number }> {
  // For writes that follow the last event, such as the removal of a job.
  await sleep(200);
  const [sizes] = await subject.sql<{ query: string | null }>(QUERY_FOR_EACH_TABLE);
  const tables = sizes?.query ? await subject.sql<{ name: string; bytes: number }>(sizes.query) : [];
  const all = tables.reduce((sum, { bytes }) => sum + bytes, 0);
  return { all, kept: all - (tables.find(({ name }) => /^(tercet\.)?event$/.test(name))?.bytes ?? 0) };
}
