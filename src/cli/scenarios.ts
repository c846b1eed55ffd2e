import { z } from 'zod';
import type { TercetConfig } from '../app/index.js';
import {
  junitOf,
  loadSuites,
  percent,
  Recorder,
  Replayer,
  runSuite,
  type Scenario,
  seconds,
  tableOf,
} from '../eval/scenarios/index.js';
import { ConfigError, importConfigFile, loadDotEnv } from '../platform/config/index.js';
import { claimStdout, save } from './output.js';
import { stopSignal } from './stop-signal.js';

const COUNT = 'must be a whole number from 1 to 1000';
const count = z.coerce.number(COUNT).int(COUNT).min(1, COUNT).max(1000, COUNT);
const FOLDER = 'names the folder of the recordings, not a suite';
const SECONDS = 'must be a number of seconds, up to a day';
const RATE = 'must be from 0 to 1, or a percentage such as 90%';
// `--json a.yaml b.yaml` would otherwise write the report over a suite.
const reportFile = z.string().refine((path) => !/\.ya?ml$/i.test(path), 'names the report to write, not a suite');

const folder = z
  .string()
  .min(1, FOLDER)
  .refine((path) => !/\.ya?ml$/i.test(path), FOLDER);

const optionsSchema = z.object({
  filter: z.string().optional(),
  skip: z.string().optional(),
  name: z.array(z.string()).optional(),
  list: z.boolean().optional(),
  record: folder.optional(),
  replay: folder.optional(),
  judge: z.string().min(1, "must be a model's name").optional(),
  repeat: count,
  concurrency: count,
  timeout: z.coerce.number(SECONDS).positive(SECONDS).max(86_400, SECONDS),
  minSuccess: z
    .string()
    .regex(/^\d*\.?\d+%?$/, RATE)
    .transform((rate) => Number(rate.replace('%', 'e-2')))
    .pipe(z.number().max(1, RATE)),
  json: z.union([z.literal(true), reportFile]).optional(),
  junit: reportFile.optional(),
});

export type ScenariosOptions = z.input<typeof optionsSchema>;

export async function runScenarios(files: string[], given: ScenariosOptions): Promise<void> {
  const signal = stopSignal({ onClosedPipe: true });
  const print = claimStdout();
  process.on('unhandledRejection', (reason) => console.error(reason));
  const {
    filter,
    skip,
    name: names,
    list,
    record,
    replay,
    judge,
    repeat,
    concurrency,
    timeout,
    minSuccess,
    json,
    junit,
  } = checkOptions(given);

  const scenarios = loadSuites(files).filter(
    (each) => (!filter || has(each, filter)) && !(skip && has(each, skip)) && (names?.includes(each.name) ?? true),
  );
  if (scenarios.length === 0) throw new ConfigError([`No scenario in ${files.join(', ')} is left to run.`]);
  if (list)
    return print(`${JSON.stringify(scenarios.map(({ name, tags, placeOf }) => ({ name, tags, place: placeOf() })))}\n`);
  const recordings = replay ? new Replayer(replay, scenarios) : record ? new Recorder(record, scenarios) : undefined;

  loadDotEnv();
  const config: TercetConfig = await importConfigFile(process.env);
  let done = 0;
  const report = await runSuite(scenarios, {
    config: judge ? { ...config, judge: { ...config.judge, model: judge } } : config,
    recordings,
    env: process.env,
    repeat,
    concurrency,
    timeoutSeconds: timeout,
    signal,
    onTrial: ({ name }, { passed, durationMs }) =>
      console.error(`[${++done}/${scenarios.length * repeat}] ${passed ? '✓' : '✗'} ${name} (${seconds(durationMs)})`),
  }).catch((error: unknown) => (signal.aborted ? undefined : Promise.reject(error)));

  process.exitCode = report && report.successRate >= minSuccess ? 0 : 1;
  if (!report) return console.error(`Stopped by ${signal.reason}.`);

  const asJson = `${JSON.stringify(report, null, 2)}\n`;
  if (json === true) console.error(tableOf(report));
  print(json === true ? asJson : tableOf(report));
  if (typeof json === 'string') save(json, asJson);
  if (junit) save(junit, junitOf(report));
  if (process.exitCode)
    console.error(`${percent(report.successRate)} passed, and --min-success is ${percent(minSuccess)}.`);
}

function checkOptions(given: ScenariosOptions): z.output<typeof optionsSchema> {
  const result = optionsSchema.safeParse(given);
  if (given.record && given.replay) throw new ConfigError(['Give --record or --replay, not both.']);
  if (result.success) return result.data;
  const flagOf = (key: unknown) => String(key).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  throw new ConfigError([
    ...new Set(result.error.issues.map(({ path, message }) => `--${flagOf(path[0])} ${message}.`)),
  ]);
}

function has({ name, tags }: Scenario, text: string): boolean {
  return Boolean(tags?.includes(text)) || name.toLowerCase().includes(text.toLowerCase());
}
