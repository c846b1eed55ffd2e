import { ALL_CONTENDERS, type Contender } from '../harness/contenders.ts';
import { approval, toolTurn } from './approval.ts';
import { firstTurn, history, longSession, paced } from './first-token.ts';
import { idle } from './idle.ts';
import { largeStore } from './large-store.ts';
import { graphql, memory, soak, throughput } from './load.ts';
import type { Measure } from './measure.ts';
import { noisyNeighbour } from './noisy-neighbour.ts';
import { packedBytes, postgresWork } from './postgres-work.ts';
import { start } from './start.ts';

const TIMED = ALL_CONTENDERS.filter((name) => name !== 'mastra-durable');
const COMPARED = TIMED.filter((name) => name !== 'tercet-valkey');
/** On its default store, eve does not get through the load. */
const underLoad = (names: Contender[]) => names.filter((name) => name !== 'eve');

const measures = {
  throughput: { method: throughput, contenders: underLoad(TIMED) },
  paced: { method: paced, contenders: underLoad(COMPARED) },
  memory: { method: memory, contenders: underLoad(COMPARED) },
  graphql: { method: graphql, contenders: ['tercet'] },
  'first-turn': { method: firstTurn, contenders: COMPARED },
  history: { method: history, contenders: COMPARED },
  'tool-turn': { method: toolTurn, contenders: COMPARED },
  approval: { method: approval, contenders: COMPARED },
  start: { method: start, contenders: ['tercet'] },
  packed: { method: packedBytes, contenders: ['tercet'], apart: true },
  postgres: { method: postgresWork, contenders: ['tercet'], apart: true },
  'large-store': { method: largeStore, contenders: ['tercet'], apart: true },
  'long-session': { method: longSession, contenders: ['tercet'], apart: true },
  idle: { method: idle, contenders: ['tercet'], apart: true },
  'noisy-neighbour': { method: noisyNeighbour, contenders: ['tercet'], apart: true },
  soak: { method: soak, contenders: ['tercet'], apart: true },
} satisfies Record<string, Measure>;

export type MeasureName = keyof typeof measures;

/** In the order in which they run. `approval` and `start` restart Tercet with other settings, so they come last. */
export const MEASURES: Record<MeasureName, Measure> = measures;

export const ALL_MEASURES = Object.keys(MEASURES) as MeasureName[];

/** What a measure means nothing without. */
export const NEEDS: Partial<Record<MeasureName, MeasureName[]>> = {
  memory: ['throughput', 'paced'],
  graphql: ['throughput'],
};
