import type { Contender } from '../harness/contenders.ts';
import type { Figure } from './figures.ts';

/** NaN for what was not measured, which then carries through to the verdict. */
export type Median = (figure: Figure, contender?: Contender) => number;

export interface Target {
  what: string;
  value: number;
  atLeast?: number;
  atMost?: number;
}

export function targetsOf(of: Median): Target[] {
  // The better of its two forms, and so nothing unless both were measured.
  const langGraph = (figure: Figure, better = Math.min) =>
    better(of(figure, 'langgraph'), of(figure, 'langgraph-fastest'));
  const toMastra = (figure: Figure) => of(figure) / of(figure, 'mastra');
  const toLangGraph = (figure: Figure) => of(figure) / langGraph(figure);
  const rate = langGraph('runsPerSecond', Math.max);
  // A heap can grow into memory that the process already holds, so neither figure is enough alone.
  const subscriptionKb = Math.max(of('subscriptionRssKb'), of('subscriptionHeapKb'));

  return [
    { what: 'runs/s ÷ LangGraph', value: of('runsPerSecond') / rate, atLeast: 3 },
    { what: 'runs/s with Valkey ÷ LangGraph', value: of('runsPerSecond', 'tercet-valkey') / rate, atLeast: 3 },
    { what: 'first token at turn 100 ÷ Mastra', value: toMastra('lateTurnMs'), atMost: 0.5 },
    { what: 'first token at turn 1 ÷ LangGraph', value: toLangGraph('firstTurnMs'), atMost: 1.1 },
    { what: 'first token at turn 1 ÷ Mastra', value: toMastra('firstTurnMs'), atMost: 1 },
    { what: 'first token of paced streams ÷ LangGraph', value: toLangGraph('pacedMs'), atMost: 0.7 },
    { what: 'approval to last event ÷ Mastra', value: toMastra('approvalMs'), atMost: 0.5 },
    {
      what: 'bytes of turn 100 ÷ turn 10',
      value: of('lateTurnBytes') / of('earlyTurnBytes'),
      atLeast: 0.9,
      atMost: 1.1,
    },
    { what: 'bytes of turn 100 without its events', value: of('keptBytes'), atMost: 2500 },
    { what: 'bytes of a turn, once its events are packed', value: of('packedBytes'), atMost: 3000 },
    { what: 'memory after the load ÷ LangGraph', value: toLangGraph('rssMb'), atMost: 1.1 },
    { what: 'runs/s by GraphQL ÷ by AG-UI', value: of('graphqlRunsPerSecond') / of('runsPerSecond'), atLeast: 0.75 },
    { what: 'start to ready, ms', value: of('startMs'), atMost: 2500 },
    { what: 'first token, large store ÷ small', value: of('largeStoreMs') / of('smallStoreMs'), atMost: 1.3 },
    { what: 'first token, turn 1,000 ÷ turn 100', value: of('longSessionMs') / of('shortSessionMs'), atMost: 1.3 },
    { what: 'scans of a large table by an idle worker', value: of('tableScans'), atMost: 0 },
    { what: 'KB for an idle subscription', value: subscriptionKb, atMost: 40 },
    { what: 'CPU with idle subscriptions, % of a core', value: of('idleCpuPercent'), atMost: 2 },
    { what: 'first token of a quiet tenant in a flood, ms', value: of('quietTenantMs'), atMost: 1000 },
    { what: 'heap after 50,000 runs ÷ after 10,000', value: of('lateHeapMb') / of('earlyHeapMb'), atMost: 1.1 },
    { what: 'memory after 50,000 runs ÷ after 10,000', value: of('lateRssMb') / of('earlyRssMb'), atMost: 1.1 },
  ];
}
