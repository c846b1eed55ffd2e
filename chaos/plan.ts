import fc from 'fast-check';
import { z } from 'zod';
import { LEASE_MS, type ToolName } from '../test/support/fleet/index.js';

const OPTIONS = z.object({
  CHAOS_SEED: z.coerce.number().int().default(1),
  CHAOS_RUNS: z.coerce.number().int().min(1).max(100_000).default(1000),
  CHAOS_STRIKES: z.coerce.number().int().min(2).max(10_000).default(60),
  CHAOS_QUEUE: z.enum(['Valkey', 'Postgres']).default('Valkey'),
});

const ROUNDS_PER_OUTAGE = 10;

const ERRAND = fc.record({
  tool: fc.constantFrom<ToolName>('write_row', 'send_mail', 'charge'),
  toolMs: fc.nat(200),
  /** Who approves it. */
  by: fc.constantFrom('user', 'user', 'user', 'manager'),
});
const STRIKE = fc.record({
  /** `tool` is the worker that next calls one. */
  at: fc.constantFrom('tool', 'tool', 'tool', 'tool', 'worker', 'worker', 'api'),
  which: fc.nat(5),
  afterMs: fc.nat(600),
  /** Undefined for a kill. A freeze outlasts the lease, so that the process wakes with runs that others have taken. */
  freezeMs: fc.option(fc.integer({ min: LEASE_MS * 1.5, max: LEASE_MS * 3 }), { nil: undefined, freq: 3 }),
});

type ValueOf<Arbitrary> = Arbitrary extends fc.Arbitrary<infer Value> ? Value : never;
export type Errand = ValueOf<typeof ERRAND>;
export type Strike = ValueOf<typeof STRIKE>;

/** Some runs begin, and while they are under way a process is struck. Now and then a server goes down as well. */
export interface Round {
  errands: Errand[];
  strike: Strike;
  outage: 'Postgres' | 'Valkey' | undefined;
}

/** The seed fixes what is done and in which order. Where each blow lands is still up to the machine's timing. */
export function planFrom(env: NodeJS.ProcessEnv) {
  const { CHAOS_SEED: seed, CHAOS_RUNS: runs, CHAOS_STRIKES: count, CHAOS_QUEUE: queue } = OPTIONS.parse(env);
  const errands = fc.sample(ERRAND, { seed, numRuns: runs, unbiased: true });
  const every = Math.min(ROUNDS_PER_OUTAGE, Math.floor(count / 2));
  const rounds = fc.sample(STRIKE, { seed, numRuns: count, unbiased: true }).map((strike, index): Round => {
    const server = queue === 'Valkey' && Math.floor(index / every) % 2 === 1 ? 'Valkey' : 'Postgres';
    return {
      errands: errands.filter((_, errand) => errand % count === index),
      strike,
      outage: index % every === Math.floor(every / 2) ? server : undefined,
    };
  });
  return { seed, queue, runs, rounds };
}
