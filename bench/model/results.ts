import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { ContenderName } from './contenders.ts';
import { judge, type Outcome } from './judge.ts';
import type { Exchange } from './recorder.ts';
import { KINDS, type Task, TASKS } from './tasks.ts';

export interface Result extends Outcome {
  model: string;
  contender: ContenderName;
  task: string;
  exchanges: Exchange[];
}

/** A line of JSON for each finished task, with its whole transcript. A run that was stopped goes on from it. */
export class Results {
  private readonly results: Result[];

  constructor(
    private readonly file: string,
    model: string,
  ) {
    mkdirSync(dirname(file), { recursive: true });
    const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
    this.results = lines.map((line) => JSON.parse(line) as Result).filter((result) => result.model === model);
  }

  has(contender: ContenderName, task: Task): boolean {
    return this.results.some((result) => result.contender === contender && result.task === task.says[0]);
  }

  add(result: Result): void {
    appendFileSync(this.file, `${JSON.stringify(result)}\n`);
    this.results.push(result);
  }

  /** A column of the report. */
  figuresOf(contender: ContenderName): Record<string, string | number> {
    const rows = TASKS.flatMap((task) =>
      this.results
        .filter((result) => result.contender === contender && result.task === task.says[0])
        .map((result) => ({ ...result, ...judge(task, result), kind: task.kind })),
    );
    const done = (some: typeof rows) => `${some.filter((row) => row.done).length}/${some.length}`;
    const exchanges = rows.flatMap((row) => row.exchanges);
    // One that was answered in a single call was not looked up, and would make its contender seem cheap.
    const lookUps = rows.filter((row) => row.kind === 'look-up' && row.exchanges.length > 1);
    const inputOf = (some: Exchange[]) => sum(some.map(({ inputTokens }) => inputTokens));
    return {
      'tasks done': done(rows),
      ...Object.fromEntries(KINDS.map((kind) => [`  ${kind}`, done(rows.filter((row) => row.kind === kind))])),
      'repeated writes': sum(rows.map((row) => row.repeatedWrites)),
      'tasks with markup': rows.filter((row) => row.markup).length,
      'model calls': exchanges.length,
      'input tokens': inputOf(exchanges),
      'output tokens': sum(exchanges.map(({ outputTokens }) => outputTokens)),
      'input for a look-up': Math.round(inputOf(lookUps.flatMap((row) => row.exchanges)) / lookUps.length),
    };
  }
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
