import { Command, InvalidArgumentError, Option } from 'commander';
import pLimit from 'p-limit';
import { type ContenderName, CONTENDERS, type Endpoint } from './contenders.ts';
import { judge } from './judge.ts';
import { Recorder } from './recorder.ts';
import { Results } from './results.ts';
import { type Kind, KINDS, type Task, TASKS } from './tasks.ts';

interface Options {
  baseUrl: string;
  model: string;
  contenders: ContenderName[];
  kinds: readonly Kind[];
  concurrency: number;
  results: string;
}

const NAMES = Object.keys(CONTENDERS);

const program = new Command('npm run bench:model --')
  .description('Gives the same tasks to a plain tool loop, one stage and three stages. The key is OPENAI_API_KEY.')
  .addOption(
    new Option('--base-url <url>', 'a Chat Completions server')
      .env('OPENAI_BASE_URL')
      .default('http://127.0.0.1:11434/v1'),
  )
  .addOption(new Option('--model <name>').env('TERCET_MODEL').default('local'))
  .addOption(new Option('--contenders <names...>').choices(NAMES).default(NAMES))
  .addOption(new Option('--kinds <kinds...>').choices(KINDS).default(KINDS))
  .option('--concurrency <n>', 'tasks at once', parseConcurrency, 1)
  .option('--results <file>', 'transcripts; its tasks are not run again', '.tercet/bench-model.jsonl')
  .parse();
const options = program.opts<Options>();

const results = new Results(options.results, options.model);
const recorder = new Recorder({ ...options, apiKey: process.env.OPENAI_API_KEY || 'none' });
const endpoint = await recorder.listen();
try {
  const tasks = TASKS.filter(({ kind }) => options.kinds.includes(kind));
  for (const name of options.contenders) await run(name, tasks, endpoint);
  report();
} catch (error) {
  console.error(
    `"${options.model}" at ${options.baseUrl} failed: ${(error as Error).message}\n` +
      'Start it (npm run local-model), or name another with --base-url and --model. Finished tasks are kept.',
  );
  process.exitCode = 1;
} finally {
  recorder.close();
}

async function run(name: ContenderName, tasks: Task[], through: Endpoint): Promise<void> {
  const left = tasks.filter((task) => !results.has(name, task));
  if (left.length === 0) return;
  const contender = await CONTENDERS[name](through);
  const limit = pLimit(options.concurrency);
  try {
    await limit.map(left, async (task) => {
      const attempt = contender.attempt(task);
      await attempt.catch(() => undefined);
      const exchanges = recorder.take(task);
      const outcome = await attempt;
      results.add({ model: options.model, contender: name, task: task.says[0], ...outcome, exchanges });
      console.error(`${name.padEnd(6)}${judge(task, outcome).done ? 'done  ' : 'missed'}  ${task.says.join(' / ')}`);
    });
  } finally {
    limit.clearQueue();
    await contender.close();
  }
}

function report(): void {
  const rows: Record<string, Record<string, string | number>> = {};
  for (const name of options.contenders) {
    for (const [figure, value] of Object.entries(results.figuresOf(name))) (rows[figure] ??= {})[name] = value;
  }
  console.table(rows);
}

function parseConcurrency(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= 50) return Number(text);
  throw new InvalidArgumentError('It must be a whole number from 1 to 50.');
}
