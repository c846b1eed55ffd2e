import type { Provider } from '@nestjs/common';
import { createChatModel } from '../../llm/index.js';
import { Settings, STAGE_NAMES, type StageName } from '../../platform/index.js';
import { PLAN, UPDATE_TODOS } from '../stages/controls.js';
import { type Stage, STAGE, STAGES, type Stages } from './agent.js';

const CONTROLS = { intent: PLAN, execution: UPDATE_TODOS, organization: undefined };

function describeStage(name: StageName, settings: Settings): Stage {
  const own = settings.stages[name];
  const showsText = name !== 'execution' || !settings.stages.organization.enabled;
  return {
    name,
    enabled: own.enabled,
    model: createChatModel(name, own, settings.limits),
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
    useFactory: (settings: Settings) => describeStage(name, settings),
  })),
  {
    provide: STAGES,
    inject: [STAGE.intent, STAGE.execution, STAGE.organization],
    useFactory: (intent: Stage, execution: Stage, organization: Stage): Stages => ({ intent, execution, organization }),
  },
];
