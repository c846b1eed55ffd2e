import { beginningOf } from '../../platform/index.js';
import type { Run } from '../../sessions/index.js';
import { offerOf } from '../stages/offer.js';
import type { Stage } from '../stages/stage.js';

const ABILITY_CHARS = 200;

/** Intent is also told what execution can do, so that it knows when to plan. */
export function systemPrompt(stage: Stage, execution: Stage, run: Pick<Run, 'clientTools'>): string {
  if (stage.name !== 'intent') return stage.prompt;
  const { tools, clientTools } = offerOf(execution, run);
  const abilities = tools.map(
    ({ name, description }) => `- ${name}: ${beginningOf(description.replace(/\s+/g, ' '), ABILITY_CHARS)}`,
  );
  // A client's own words never go into a system prompt, and a name is too short to carry any.
  const inApp = clientTools.map(({ name }) => `- ${name} (in the user's app)`);
  return `${stage.prompt}\n\nWhat execution can do:\n${[...abilities, ...inApp].join('\n') || '(nothing)'}`;
}
