/** Every figure, in the order of the report. */
export const FIGURES = {
  runsPerSecond: 'runs/s, 32 at once',
  lateTurnMs: 'added time to first token, turn 100, p50, ms',
  firstTurnMs: 'the same, first turn',
  pacedMs: 'the same, 100 paced streams, p99',
  approvalMs: 'approval to last event, p50, ms',
  toolTurnMs: 'a whole tool turn, all stages on, p50, ms',
  modelCalls: 'its model calls',
  earlyTurnBytes: 'bytes that turn 10 adds',
  lateTurnBytes: 'bytes that turn 100 adds',
  rssMb: 'memory after the load, MB',

  keptBytes: 'bytes that turn 100 adds, without its events',
  graphqlRunsPerSecond: 'runs/s by startRun and graphql-ws',
  startMs: 'start to ready, ms',
  storedEvents: 'events in the large store',
  storedPausedRuns: 'paused runs in the large store',
  smallStoreMs: 'added time to first token, small store, ms',
  largeStoreMs: 'the same, large store',
  tableScans: 'scans of a large table by an idle worker',
  shortSessionMs: 'added time to first token, turn 100, warm, ms',
  longSessionMs: 'the same, turn 1,000',
  subscriptionRssKb: 'memory for each of 5,000 idle subscriptions, KB',
  subscriptionHeapKb: 'the same, heap and buffers only',
  idleCpuPercent: 'CPU with them, % of a core',
  quietTenantMs: "a quiet tenant's slowest first token during a flood, ms",
  earlyHeapMb: 'heap after 10,000 runs, MB',
  lateHeapMb: 'heap after 50,000 runs, MB',
  earlyRssMb: 'memory after 10,000 runs, MB',
  lateRssMb: 'memory after 50,000 runs, MB',
};

export type Figure = keyof typeof FIGURES;
