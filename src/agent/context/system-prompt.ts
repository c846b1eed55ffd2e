import { textTokens } from '../../llm/index.js';
import { beginningOf } from '../../platform/index.js';
import type { RunState, Turn } from '../../sessions/index.js';
import type { Tool } from '../../tools/index.js';
import type { Agent, Stage } from '../definitions/agent.js';
import { READ_TOOL_RESULT } from '../results/stored-result-card.js';
import { clientToolsOf } from '../stages/available-tools.js';
import { delegateFunction } from '../stages/delegates.js';
import { toolBudget } from '../stages/many-tools.js';
import { defaultPrompt } from '../stages/prompts.js';
import type { History } from './load-history.js';

const ABILITY_CHARS = 200;

export function systemPrompt(agent: Agent, stage: Stage, state: RunState, history: History): string {
  const isUnsure = ({ calls }: Turn) => calls.some(({ status }) => status === 'OUTCOME_UNKNOWN');
  const hasUnknownOutcome = isUnsure(state) || history.turns.some(isUnsure);
  return [
    stage.prompt ?? defaultPrompt(stage.name, stage.showsText, hasUnknownOutcome),
    stage.instructions,
    stage.name === 'intent' && `What a plan can do:\n${abilitiesOf(agent, state, toolBudget(stage.contextTokens))}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Execution's tools, so that intent knows when to plan. Where there are too many, only names, and as many as fit. */
function abilitiesOf(agent: Agent, state: RunState, tokens: number): string {
  const tools = agent.tools.forStage('execution').filter(({ name }) => name !== READ_TOOL_RESULT);
  // A client's own words never go into a system prompt, and a name is too short to carry any.
  const inApp = clientToolsOf(agent, state).map(({ name }) => `- ${name} (in the user's app)`);
  const describe = ({ name, description }: Pick<Tool, 'name' | 'description'>) =>
    `- ${name}: ${firstSentence(description)}`;
  const others = [...agent.delegates.map(delegateFunction).map(describe), ...inApp];
  const described = tools.map(describe);
  if (textTokens(described.join('\n')) <= tokens) return [...described, ...others].join('\n') || '(nothing)';

  let left = tokens;
  const names = tools.map(({ name }) => name).filter((name) => (left -= textTokens(`${name}, `)) >= 0);
  const more = tools.length - names.length;
  return [names.join(', ') + (more > 0 ? `, and ${more} more. When in doubt, plan.` : ''), ...others].join('\n');
}

function firstSentence(description: string): string {
  return beginningOf(description, ABILITY_CHARS)
    .replace(/\s+/g, ' ')
    .replace(/(?<=\p{Ll}{3}\.) \p{Lu}.*/u, '');
}
