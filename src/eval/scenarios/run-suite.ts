import type { INestApplicationContext } from '@nestjs/common';
import pLimit from 'p-limit';
import { Agents } from '../../agent/index.js';
import type { TercetConfig } from '../../app/index.js';
import type { Environment } from '../../platform/config/index.js';
import { ConfigError, DEFAULT_AGENT, Settings } from '../../platform/index.js';
import { type ToolContext, ToolRegistry } from '../../tools/index.js';
import { openAgent } from '../open-agent.js';
import { Recorder, Replayer } from '../recordings/recordings.js';
import { checkNames } from './check-names.js';
import { judgeModel } from './judge.js';
import type { Scenario } from './load-suites.js';
import { Play } from './play.js';
import { type Report, reportOf, type Trial } from './report.js';
import { Sandboxes } from './sandboxes.js';

const UNUSED = 'unused-in-a-replay';

export interface SuiteOptions {
  config: TercetConfig;
  env: Environment;
  repeat: number;
  concurrency: number;
  timeoutSeconds: number;
  recordings: Recorder | Replayer | undefined;
  signal: AbortSignal;
  onTrial(this: void, scenario: Scenario, trial: Trial): void;
}

/** Plays the scenarios against the agent that the team's own config makes. Rejects when `signal` aborts. */
export async function runSuite(scenarios: Scenario[], options: SuiteOptions): Promise<Report> {
  // File tools that the server does not have would change what the model sees, so they come only when wanted.
  const wanted = Boolean(options.config.files) || scenarios.some(usesFiles);
  const { recordings } = options;
  const hasFileTools = (scenario: Scenario) =>
    recordings instanceof Replayer ? recordings.hadFileTools(scenario) : wanted;
  const batches: Batch[] = [];
  for (const fileTools of [false, true]) {
    const some = scenarios.filter((scenario) => hasFileTools(scenario) === fileTools);
    if (some.length > 0) batches.push(await playAll(some, fileTools, options));
  }
  const played = batches.flatMap((batch) => batch.played);
  return reportOf(
    batches[0]!.models,
    played.sort((a, b) => scenarios.indexOf(a.scenario) - scenarios.indexOf(b.scenario)),
  );
}

interface Batch {
  models: Report['models'];
  played: { scenario: Scenario; trials: Trial[] }[];
}

async function playAll(scenarios: Scenario[], fileTools: boolean, options: SuiteOptions): Promise<Batch> {
  const { config, repeat, timeoutSeconds, recordings, signal, onTrial } = options;
  const replayed = recordings instanceof Replayer ? recordings.models : undefined;
  const env = replayed ? withoutNeedOfKeys(options.env, replayed.execution) : options.env;
  const named = replayed ? { model: UNUSED } : judgeNamedFor(scenarios, config);
  const sandboxes = new Sandboxes();
  const files =
    fileTools || config.files ? { root: (context: ToolContext) => sandboxes.of(context).folder } : undefined;
  const tercet = await openAgent({ ...config, files, modules: [...(config.modules ?? []), sandboxes.module] }, env);
  try {
    const { app } = tercet;
    checkNames(scenarios, app.get(ToolRegistry), app.get(Agents).names);

    const models = replayed ?? modelsOf(scenarios, app);
    const judge = named && sandboxes.wrapModel(judgeModel(named, app.get(Settings).resolveAgent), 'judge');

    const limit = pLimit(options.concurrency);
    const play = async (scenario: Scenario, index: number) => {
      signal.throwIfAborted();
      const tape = recordings?.tapeFor(scenario, index);
      const hasFileTools = files !== undefined;
      const trial = await new Play(scenario, {
        app,
        sandboxes,
        timeoutSeconds,
        signal,
        hasFileTools,
        tape,
        judge,
      }).run();
      onTrial(scenario, trial);
      return trial;
    };
    const plays = scenarios.map((scenario) =>
      Array.from({ length: repeat }, (_, index) => limit(play, scenario, index)),
    );
    const played = Promise.all(
      scenarios.map(async (scenario, index) => {
        const trials = await Promise.all(plays[index] ?? []);
        if (recordings instanceof Recorder) recordings.keep(scenario, { models, fileTools });
        return { scenario, trials };
      }),
    );
    // Even after a signal, every trial cancels its run before the database goes.
    await Promise.allSettled([...plays.flat(), played]);
    return { models, played: await played };
  } finally {
    await tercet.close();
  }
}

/** Settings are checked at the start, though a replay calls no model. */
function withoutNeedOfKeys(env: Environment, model: string): Environment {
  const lacking = ['OPENAI_API_KEY', 'ANTHROPIC_API_KEY'].filter((name) => !env[name]);
  return {
    ...env,
    TERCET_MODEL: env.TERCET_MODEL || model,
    ...Object.fromEntries(lacking.map((name) => [name, UNUSED])),
  };
}

function judgeNamedFor(scenarios: Scenario[], { judge }: TercetConfig): TercetConfig['judge'] {
  const graded = scenarios.find(({ steps }) => steps.some(({ expect }) => expect.judge));
  if (!graded || judge) return graded && judge;
  throw new ConfigError([
    `${graded.placeOf()}: "${graded.name}" has a judge expectation. Name its model with --judge, or as judge in the config.`,
  ]);
}

function modelsOf(scenarios: Scenario[], app: INestApplicationContext): Report['models'] {
  const [agent = DEFAULT_AGENT, ...others] = new Set(scenarios.map((scenario) => scenario.agent));
  const shared = others.length === 0 ? app.get(Agents).fixedSettingsOf(agent) : undefined;
  const { intent, execution, organization } = shared?.stages ?? app.get(Settings).stages;
  return { intent: intent.model, execution: execution.model, organization: organization.model };
}

function usesFiles({ files, steps }: Scenario): boolean {
  return files !== undefined || steps.some(({ expect }) => expect.files);
}
