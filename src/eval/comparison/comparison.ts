import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { z } from 'zod';
import { ConfigError } from '../../platform/config/index.js';
import { messageOf } from '../../platform/text/index.js';
import { changeOf, type Count, type Estimate, verdictOf } from './intervals.js';

const tokens = z.number().nullable();
const trial = z.object({
  passed: z.boolean(),
  durationMs: z.number(),
  failures: z.array(z.string()),
  answers: z.array(z.string()),
  usage: z.record(z.string(), z.object({ inputTokens: tokens, outputTokens: tokens })),
});
const result = z.object({
  models: z.record(z.string(), z.string()),
  scenarios: z.array(z.object({ name: z.string(), file: z.string(), trials: z.array(trial).min(1) })),
});

export type Trial = z.output<typeof trial>;
export type Result = z.output<typeof result> & { path: string };

export interface Row {
  name: string;
  before: Trial[];
  after: Trial[];
  change: Estimate;
}

export interface Comparison {
  before: Result;
  after: Result;
  /** The scenarios that both have, the largest loss first. */
  rows: Row[];
  all: Row;
  /** Those that only one has. They count for nothing. */
  unpaired: string[];
}

/** As `--json` wrote it. */
export function readResult(path: string): Result {
  try {
    return { ...result.parse(JSON.parse(legacyHookDecode(readFileSync(path)))), path };
  } catch (error) {
    const why =
      error instanceof z.ZodError ? `${error.issues[0]!.path.join('.')} is missing or wrong` : messageOf(error);
    throw new ConfigError([`${path} is no result of "tercet scenarios --json": ${why}.`]);
  }
}

export function countOf(trials: Trial[]): Count {
  return { passed: trials.filter(({ passed }) => passed).length, total: trials.length };
}

export function compare(before: Result, after: Result): Comparison {
  // The two may have been run from different folders.
  const byName = ({ scenarios }: Result) => {
    const named = new Map<string, Trial[]>();
    for (const { file, name, trials } of scenarios) {
      const key = `${basename(file.replaceAll('\\', '/'))}: ${name}`;
      named.set(key, [...(named.get(key) ?? []), ...trials]);
    }
    return named;
  };
  const [olds, news] = [byName(before), byName(after)];
  const rowOf = (name: string, old: Trial[], now: Trial[]): Row => ({
    name,
    before: old,
    after: now,
    change: changeOf(countOf(old), countOf(now)),
  });
  const rows = [...olds].flatMap(([name, trials]) => (news.has(name) ? rowOf(name, trials, news.get(name)!) : []));
  if (rows.length === 0) throw new ConfigError([`${before.path} and ${after.path} have no scenario in common.`]);
  return {
    before,
    after,
    rows: rows.sort((a, b) => a.change.value - b.change.value),
    all: rowOf(
      'All',
      rows.flatMap((row) => row.before),
      rows.flatMap((row) => row.after),
    ),
    unpaired: [...olds.keys(), ...news.keys()].filter((name) => !(olds.has(name) && news.has(name))),
  };
}

export function pointsOf(share: number): string {
  const points = Math.round(share * 100);
  return points < 0 ? `−${-points}` : `+${points}`;
}

export function summaryOf({ all: { before, after, change } }: Comparison): string {
  const [old, now] = [before, after].map(countOf).map(({ passed, total }) => `${passed}/${total}`);
  return `${verdictOf(change)}: ${old} passed before and ${now} after, ${pointsOf(change.value)} points (95% interval ${pointsOf(change.low)} to ${pointsOf(change.high)}).`;
}
