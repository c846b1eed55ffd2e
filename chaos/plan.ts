import fc from 'fast-check';
import { z } from 'zod';
import { LEASE_MS, type ToolName } from '../test/support/fleet/index.js';

const OPTIONS = z.object({
  CHAOS_SEED: z.coerce.number().int().default(1),
  CHAOS_RUNS: z.coerce.number().int().min(1).max(100_000).default(1000),
  CHAOS_STRIKES: z.coerce.number().int().min(2).max(10_000).default(60),
  CHAOS_KILL_EVERY: z.coerce.number().int().min(1).default(3),
  CHAOS_OUTAGE_EVERY: z.coerce.number().int().min(2).default(10),
  CHAOS_QUEUE: z.enum(['Valkey', 'Redis', 'Postgres']).default('Valkey'),
  CHAOS_SETUP: z.enum(['plain', 'standby', 'pooler', 'network']).default('plain'),
});

/** The runs that each kind makes: its messages', and those of its children, tasks and follow-ups. */
const RUNS_OF = { chat: 1, own: 1, schedule: 1, delegated: 2, manager: 3, background: 3, callback: 3, allowance: 5 };
type Kind = keyof typeof RUNS_OF;

const ERRAND = fc.record({
  kind: fc.oneof(
    { arbitrary: fc.constant<Kind>('chat'), weight: 9 },
    { arbitrary: fc.constant<Kind>('own'), weight: 4 },
    { arbitrary: fc.constantFrom(...(Object.keys(RUNS_OF) as Kind[])), weight: 8 },
  ),
  tool: fc.constantFrom<ToolName>('write_row', 'send_mail', 'charge'),
  toolMs: fc.nat(100),
});
const STRIKE = fc.record({
  /** `tool` is the worker that next calls one. */
  at: fc.constantFrom('tool', 'tool', 'tool', 'tool', 'worker', 'worker', 'api', 'api'),
  which: fc.nat(11),
  afterMs: fc.nat(600),
  /** Longer than the lease, so that the process comes back with runs that others have taken. */
  lastsMs: fc.integer({ min: LEASE_MS * 1.5, max: LEASE_MS * 3 }),
  /** What it is cut off from in place of a freeze, where it has a network of its own. */
  cut: fc.constantFrom('everything', 'Postgres', "Postgres's replies", 'the queue'),
});

type ValueOf<Arbitrary> = Arbitrary extends fc.Arbitrary<infer Value> ? Value : never;
export type Errand = ValueOf<typeof ERRAND>;
export type Strike = ValueOf<typeof STRIKE>;

/** Some runs begin, and while they are under way a process is struck. Now and then a server goes down as well. */
export interface Round {
  errands: Errand[];
  strike: Strike;
  /** Any other strike stalls the process for a while. */
  kills: boolean;
  outage: 'Postgres' | 'queue' | undefined;
}

/** The seed fixes what is done and in which order. Where each blow lands is still up to the machine's timing. */
export function planFrom(env: NodeJS.ProcessEnv) {
  const {
    CHAOS_SEED: seed,
    CHAOS_RUNS: runs,
    CHAOS_STRIKES: count,
    CHAOS_QUEUE: queue,
    CHAOS_SETUP: setup,
    CHAOS_KILL_EVERY,
    CHAOS_OUTAGE_EVERY,
  } = OPTIONS.parse(env);
  const every = Math.min(CHAOS_OUTAGE_EVERY, Math.floor(count / 2));
  const rounds = fc.sample(STRIKE, { seed, numRuns: count, unbiased: true }).map((strike, index): Round => {
    const server = queue !== 'Postgres' && Math.floor(index / every) % 2 === 1 ? 'queue' : 'Postgres';
    return {
      errands: [],
      strike,
      kills: index % CHAOS_KILL_EVERY === 0,
      outage: index % every === Math.floor(every / 2) ? server : undefined,
    };
  });
  let planned = 0;
  for (const errand of fc.sample(ERRAND, { seed, numRuns: runs, unbiased: true })) {
    rounds[Math.floor((planned * count) / runs)]?.errands.push(errand);
    planned += RUNS_OF[errand.kind];
  }
  return { seed, queue, setup, runs, rounds };
}
