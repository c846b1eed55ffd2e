import type { Provider } from '@nestjs/common';
import { createChatModel } from '../../llm/index.js';
import { Settings, STAGE_NAMES, type StageName } from '../../platform/index.js';
import { PLAN, UPDATE_TODOS } from '../stages/controls.js';
import { type Stage, STAGE, STAGES, type Stages } from './agent.js';

const CONTROLS = { intent: PLAN, execution: UPDATE_TODOS, organization: undefined };

/** All of a stage that follows from settings, but for its model. */
export function describeStage(
  name: StageName,
  settings: Pick<Settings, 'stages' | 'instructions'>,
): Omit<Stage, 'model'> {
  const own = settings.stages[name];
  const showsText = name !== 'execution' || !settings.stages.organization.enabled;
  return {
    name,
    enabled: own.enabled,
    prompt: own.prompt,
    instructions: settings.instructions,
    control: CONTROLS[name],
    showsText,
    contextTokens: own.contextTokens,
  };
}

export const STAGE_PROVIDERS: Provider[] = [
  ...STAGE_NAMES.map((name) => ({
    provide: STAGE[name],
    inject: [Settings],
    useFactory: (settings: Settings): Stage => ({
      ...describeStage(name, settings),
      model: createChatModel(name, settings.stages[name], settings.limits),
    }),
  })),
  {
    provide: STAGES,
    inject: [STAGE.intent, STAGE.execution, STAGE.organization],
    useFactory: (intent: Stage, execution: Stage, organization: Stage): Stages => ({ intent, execution, organization }),
  },
];
