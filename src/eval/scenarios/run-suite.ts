import pLimit from 'p-limit';
import { Agents, delegateToolName } from '../../agent/index.js';
import type { TercetConfig } from '../../app/index.js';
import type { Environment } from '../../platform/config/index.js';
import { ConfigError, DEFAULT_AGENT, didYouMean, Settings, STAGE_NAMES } from '../../platform/index.js';
import { type ToolContext, ToolRegistry } from '../../tools/index.js';
import { openAgent } from '../open-agent.js';
import type { Scenario } from './load-suites.js';
import { Play } from './play.js';
import { type Report, reportOf, type Trial } from './report.js';
import { Sandboxes } from './sandboxes.js';

export interface SuiteOptions {
  config: TercetConfig;
  env: Environment;
  repeat: number;
  concurrency: number;
  timeoutSeconds: number;
  signal: AbortSignal;
  onTrial(this: void, scenario: Scenario, trial: Trial): void;
}

/** Plays the scenarios against one agent, made from the team's own config. Rejects when `signal` aborts. */
export async function runSuite(scenarios: Scenario[], options: SuiteOptions): Promise<Report> {
  const { config, env, repeat, timeoutSeconds, signal, onTrial } = options;
  const sandboxes = new Sandboxes();
  // File tools that the server does not have would change what the model sees, so they come only when wanted.
  const files =
    config.files || scenarios.some(usesFiles)
      ? { root: (context: ToolContext) => sandboxes.of(context).folder }
      : undefined;
  const tercet = await openAgent({ ...config, files, modules: [...(config.modules ?? []), sandboxes.module] }, env);
  try {
    const { app } = tercet;
    checkNames(scenarios, app.get(ToolRegistry), app.get(Agents).names);

    const limit = pLimit(options.concurrency);
    const play = async (scenario: Scenario) => {
      signal.throwIfAborted();
      const trial = await new Play(scenario, { app, sandboxes, timeoutSeconds, signal }).run();
      onTrial(scenario, trial);
      return trial;
    };
    const plays = scenarios.map((scenario) => Array.from({ length: repeat }, () => limit(play, scenario)));
    // Even after a signal, every trial cancels its run before the database goes.
    await Promise.allSettled(plays.flat());
    const played = await Promise.all(
      scenarios.map(async (scenario, index) => ({ scenario, trials: await Promise.all(plays[index] ?? []) })),
    );

    const [agent = DEFAULT_AGENT, ...others] = new Set(scenarios.map((scenario) => scenario.agent));
    const shared = others.length === 0 ? app.get(Agents).fixedSettingsOf(agent) : undefined;
    const { stages } = app.get(Settings);
    const { intent, execution, organization } = shared?.stages ?? stages;
    return reportOf({ intent: intent.model, execution: execution.model, organization: organization.model }, played);
  } finally {
    await tercet.close();
  }
}

function usesFiles({ files, steps }: Scenario): boolean {
  return files !== undefined || steps.some(({ expect }) => expect.files);
}

/** With a misspelt name, a tool that was meant to be canned would really run, and `notCalled` could never fail. */
function checkNames(scenarios: Scenario[], registry: ToolRegistry, agents: string[]): void {
  const offered = STAGE_NAMES.flatMap((stage) => registry.forStage(stage).map(({ name }) => name));
  const faults = scenarios.flatMap(({ agent, tools = {}, steps, placeOf }) => {
    const check = (name: string | undefined, key: string, ...path: PropertyKey[]) =>
      name === undefined || registry.find(name) || (key !== 'tools' && agents.map(delegateToolName).includes(name))
        ? []
        : [`${placeOf(...path)}: ${key} names "${name}", which is not a registered tool.${didYouMean(name, offered)}`];
    return [
      ...(agent === undefined || agents.includes(agent)
        ? []
        : [`${placeOf('agent')}: there is no agent "${agent}".${didYouMean(agent, agents)}`]),
      ...Object.keys(tools).flatMap((name) => check(name, 'tools', 'tools', name)),
      ...steps.flatMap(({ tool, expect: { calls = [], notCalled = [] } }, index) => [
        ...check(tool, 'tool', 'steps', index, 'tool'),
        ...calls.flatMap(({ name }, at) => check(name, 'calls', 'steps', index, 'expect', 'calls', at)),
        ...notCalled.flatMap((name) => check(name, 'notCalled', 'steps', index, 'expect', 'notCalled')),
      ]),
    ];
  });
  if (faults.length > 0) throw new ConfigError([...new Set(faults)]);
}
