export const FULL = {
  clients: 32,
  warmUp: { runs: 160, ms: 3000 },
  load: { runs: 128, ms: 4000 },
  countedRuns: 3000,
  firstTurns: 60,
  /** Each is the middle of a window of turns. */
  earlyTurn: 10,
  lateTurn: 100,
  lastTurn: 1000,
  window: 20,
  streams: 100,
  waves: 2,
  toolTurns: 20,
  pausedRuns: 100_000,
  subscriptions: 5000,
  /** One whole round of keep-alive pings. */
  idleMs: 30_000,
  slots: 200,
  flood: 440,
  quietTurns: 20,
  soakRuns: 50_000,
};

export type Sizes = typeof FULL;

/** Only shows that every measure works. */
export const SMOKE: Sizes = {
  clients: 4,
  warmUp: { runs: 4, ms: 0 },
  load: { runs: 8, ms: 0 },
  countedRuns: 16,
  firstTurns: 3,
  earlyTurn: 2,
  lateTurn: 6,
  lastTurn: 12,
  window: 2,
  streams: 4,
  waves: 1,
  toolTurns: 2,
  pausedRuns: 2000,
  subscriptions: 50,
  idleMs: 2000,
  slots: 4,
  flood: 12,
  quietTurns: 2,
  soakRuns: 50,
};
