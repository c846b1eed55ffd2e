import { delegateToolName } from '../../agent/index.js';
import { ConfigError, didYouMean, STAGE_NAMES } from '../../platform/index.js';
import type { ToolRegistry } from '../../tools/index.js';
import { OTHER_TOOLS } from './canned.js';
import type { Scenario } from './load-suites.js';

/** With a misspelt name, a tool that was meant to be canned would really run, and `notCalled` could never fail. */
export function checkNames(scenarios: Scenario[], registry: ToolRegistry, agents: string[]): void {
  const offered = STAGE_NAMES.flatMap((stage) => registry.forStage(stage).map(({ name }) => name));
  const faults = scenarios.flatMap(({ agent, tools = {}, steps, placeOf }) => {
    const check = (name: string | undefined, key: string, ...path: PropertyKey[]) =>
      name === undefined || registry.mayHave(name) || (key !== 'tools' && agents.map(delegateToolName).includes(name))
        ? []
        : [`${placeOf(...path)}: ${key} names "${name}", which is not a registered tool.${didYouMean(name, offered)}`];
    return [
      ...(agent === undefined || agents.includes(agent)
        ? []
        : [`${placeOf('agent')}: there is no agent "${agent}".${didYouMean(agent, agents)}`]),
      ...Object.keys(tools)
        .filter((name) => name !== OTHER_TOOLS)
        .flatMap((name) => check(name, 'tools', 'tools', name)),
      ...steps.flatMap(({ tool, expect: { calls = [], notCalled = [] } }, index) => [
        ...check(tool, 'tool', 'steps', index, 'tool'),
        ...calls.flatMap(({ name }, at) => check(name, 'calls', 'steps', index, 'expect', 'calls', at)),
        ...notCalled.flatMap((name) => check(name, 'notCalled', 'steps', index, 'expect', 'notCalled')),
      ]),
    ];
  });
  if (faults.length > 0) throw new ConfigError([...new Set(faults)]);
}
