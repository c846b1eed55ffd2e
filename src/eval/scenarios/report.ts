import { STAGE_NAMES, type StageName } from '../../platform/config/index.js';
import type { Scenario } from './load-suites.js';

export interface StageCost {
  modelCalls: number;
  /** Null when the provider did not say. */
  inputTokens: number | null;
  outputTokens: number | null;
}

export type Usage = Record<StageName, StageCost>;

/** One play of one scenario. */
export interface Trial {
  passed: boolean;
  durationMs: number;
  /** Each begins with a file and a line. */
  failures: string[];
  /** To each message, in order. */
  answers: string[];
  usage: Usage;
}

export interface Tally {
  passed: number;
  total: number;
  /** From 0 to 1. */
  successRate: number;
  /** This and `usage` are sums over the trials. */
  durationMs: number;
  usage: Usage;
}

export interface ScenarioReport extends Tally {
  name: string;
  file: string;
  tags: string[];
  trials: Trial[];
}

/** What `--json` writes. */
export interface Report extends Tally {
  models: Record<StageName, string>;
  scenarios: ScenarioReport[];
}

export function reportOf(models: Report['models'], played: { scenario: Scenario; trials: Trial[] }[]): Report {
  const scenarios = played.map(({ scenario: { name, file, tags = [] }, trials }) => ({
    name,
    file,
    tags,
    ...tallyOf(trials),
    trials,
  }));
  return { ...tallyOf(played.flatMap(({ trials }) => trials)), models, scenarios };
}

export function sumUsage(costs: (StageCost & { stage: string })[]): Usage {
  const costOf = (name: StageName): StageCost => {
    const own = costs.filter(({ stage }) => stage.toLowerCase() === name);
    const tokens = (key: 'inputTokens' | 'outputTokens') =>
      own.some((cost) => cost[key] === null) ? null : sum(own.map((cost) => cost[key] ?? 0));
    return {
      modelCalls: sum(own.map((cost) => cost.modelCalls)),
      inputTokens: tokens('inputTokens'),
      outputTokens: tokens('outputTokens'),
    };
  };
  return { intent: costOf('intent'), execution: costOf('execution'), organization: costOf('organization') };
}

function tallyOf(trials: Trial[]): Tally {
  const passed = trials.filter((trial) => trial.passed).length;
  return {
    passed,
    total: trials.length,
    successRate: passed / trials.length,
    durationMs: sum(trials.map((trial) => trial.durationMs)),
    usage: sumUsage(trials.flatMap(({ usage }) => STAGE_NAMES.map((stage) => ({ stage, ...usage[stage] })))),
  };
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
