import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { type Figure, FIGURES } from '../measures/figures.ts';
import type { Figures } from '../measures/measure.ts';
import { type Target, targetsOf } from '../measures/targets.ts';
import { ALL_CONTENDERS, type Contender } from './contenders.ts';
import { median } from './samples.ts';
import { benchFolder } from './services.ts';

const ALL_FIGURES = Object.keys(FIGURES) as Figure[];

export const shown = (value: number) =>
  value.toLocaleString('en', Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });

/** Gathers the figures of every repetition, and writes them out as Markdown. */
export class Report {
  readonly #values = new Map<string, number[]>();
  readonly #loadAtStart = loadavg()[0] ?? 0;

  add(contender: Contender, figures: Figures): void {
    for (const [figure, value] of Object.entries(figures)) {
      this.#values.set(`${figure} ${contender}`, [...this.#of(figure, contender), value]);
    }
  }

  figures(): string {
    const has = (figure: Figure, contender: Contender) => this.#of(figure, contender).length > 0;
    const isCompared = (figure: Figure) => ALL_CONTENDERS.some((one) => one !== 'tercet' && has(figure, one));
    const tableOf = (figures: Figure[]) => {
      const columns = ALL_CONTENDERS.filter((contender) => figures.some((figure) => has(figure, contender)));
      const rows = figures.map((figure) => [FIGURES[figure], ...columns.map((one) => cell(this.#of(figure, one)))]);
      return table(['median (range)', ...columns], rows);
    };
    const tercetsOwn = ALL_FIGURES.filter((figure) => !isCompared(figure) && has(figure, 'tercet'));
    return tableOf(ALL_FIGURES.filter(isCompared)) + tableOf(tercetsOwn);
  }

  targets(): string {
    const targets = targetsOf((figure, contender = 'tercet') => median(this.#of(figure, contender)));
    return table(
      ['Tercet', 'measured', 'target', ''],
      targets.filter(({ value }) => !Number.isNaN(value)).map(verdict),
    );
  }

  setting(postgresVersion: string): string {
    const read = (path: string) =>
      JSON.parse(readFileSync(join(benchFolder, path, 'package.json'), 'utf8')) as {
        version: string;
        dependencies: object;
      };
    const packages = Object.keys(read('.').dependencies).map(
      (name) => `${name} ${read(`node_modules/${name}`).version}`,
    );
    return [
      `${availableParallelism()} cores of ${cpus()[0]?.model}, with a load of ${shown(this.#loadAtStart)} at the start.`,
      `Node ${process.versions.node}, Postgres ${postgresVersion}, Valkey ${valkeyVersion() ?? 'not installed'}.`,
      `${packages.join(', ')}.`,
    ].join('\n');
  }

  #of(figure: string, contender: Contender): number[] {
    return this.#values.get(`${figure} ${contender}`) ?? [];
  }
}

export function valkeyVersion(): string | undefined {
  return /v=(\S+)/.exec(spawnSync('valkey-server', ['--version'], { encoding: 'utf8' }).stdout ?? '')?.[1];
}

function cell(values: number[]): string {
  if (values.length === 0) return '';
  const [least, most] = [shown(Math.min(...values)), shown(Math.max(...values))];
  return least === most ? least : `${shown(median(values))} (${least}–${most})`;
}

function verdict({ what, value, atLeast, atMost }: Target): string[] {
  const bounds = [atLeast !== undefined && `≥ ${shown(atLeast)}`, atMost !== undefined && `≤ ${shown(atMost)}`];
  const isMet = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  return [what, shown(value), bounds.filter(Boolean).join(', '), isMet ? 'met' : 'MISSED'];
}

export function table(head: string[], rows: string[][]): string {
  if (rows.length === 0) return '';
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((row) => row[column]?.length ?? 0)));
  const line = (row: string[]) => `| ${row.map((text, column) => text.padEnd(widths[column] ?? 0)).join(' | ')} |\n`;
  return `${[head, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('')}\n`;
}
