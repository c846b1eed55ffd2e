import { STAGE_NAMES } from '../../platform/config/index.js';
import type { Report, Tally } from './report.js';

/** For a person: what failed, then the means of each scenario's trials. */
export function tableOf(report: Report): string {
  const failures = report.scenarios.flatMap(({ name, trials }) => {
    const distinct = new Set(trials.flatMap((trial) => trial.failures));
    return distinct.size > 0 ? [`✗ ${name}`, ...[...distinct].map((failure) => `    ${failure}`), ''] : [];
  });

  // The name comes last, where text of any width cannot push the numbers out of line.
  const head = ['Passed', 'Rate', 'Time', ...STAGE_NAMES, 'Scenario'];
  const rows = [head, ...report.scenarios.map((scenario) => rowOf(scenario, scenario.name)), rowOf(report, 'All')];
  const widths = head.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const align = (cell: string, column: number) =>
    column < head.length - 1 ? cell.padStart(widths[column] ?? 0) : cell;

  return [
    '',
    ...failures,
    ...rows.map((row) => row.map(align).join('  ')),
    '',
    'Means for one trial. Under each stage: model calls, tokens in/out.',
    '',
  ].join('\n');
}

export function percent(rate: number): string {
  // Rounded down, so that a rate just short of a threshold is never shown as reaching it.
  return `${Math.floor(rate * 1000 + 1e-6) / 10}%`;
}

export function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(1)} s`;
}

function rowOf({ passed, total, successRate, durationMs, usage }: Tally, name: string): string[] {
  const tokens = (count: number | null) => (count === null ? '?' : Math.round(count / total));
  const stages = STAGE_NAMES.map((stage) => usage[stage]).map(({ modelCalls, inputTokens, outputTokens }) =>
    modelCalls ? `${Number((modelCalls / total).toFixed(1))}, ${tokens(inputTokens)}/${tokens(outputTokens)}` : '-',
  );
  return [`${passed}/${total}`, percent(successRate), seconds(durationMs / total), ...stages, name];
}
