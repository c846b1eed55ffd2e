import type { StageName } from '../platform/index.js';
import type { ProviderFault } from './provider/provider-fault.js';

export interface Whose {
  stage: StageName;
  model: string;
  /** 0 for the stage's own model, then its fallbacks. */
  position: number;
}

const VARIABLES = {
  apiKey: { own: 'API_KEY', shared: 'OPENAI_API_KEY' },
  model: { own: 'MODEL', shared: 'TERCET_MODEL' },
  baseUrl: { own: 'BASE_URL', shared: 'OPENAI_BASE_URL' },
};

/** Says which model failed, why, and which setting to look at. */
export function explain(fault: ProviderFault, whose: Whose): string {
  const subject = `The ${whose.stage} stage's ${whose.position === 0 ? 'model' : 'fallback'} "${whose.model}"`;
  const sentence = `${subject} failed: ${fault.message.replace(/[.\s]*$/, '.')}`;
  const advice = adviceOn(fault, whose);
  return advice ? `${sentence} ${advice}` : sentence;
}

function adviceOn({ kind }: ProviderFault, whose: Whose): string | undefined {
  switch (kind) {
    case 'key':
      return `Check ${namesOf('apiKey', whose)}.`;
    case 'model':
      return `Check ${namesOf('model', whose)}, and ${namesOf('baseUrl', whose)}.`;
    case 'address':
    case 'unreachable':
      return `Check ${namesOf('baseUrl', whose)}.`;
    case 'silence':
      return 'If it needs longer, raise limits.modelSilenceMs.';
    case 'context':
      return `Set stages.${whose.stage}.contextTokens below the model's window.`;
    case 'refused':
      return `Check the settings under ${pathOf(whose)}.`;
    case 'passing':
    case 'empty':
    case 'filtered':
    case 'lasting':
      return undefined;
  }
}

function namesOf(setting: keyof typeof VARIABLES, whose: Whose): string {
  const path = `${pathOf(whose)}.${setting}`;
  const { own, shared } = VARIABLES[setting];
  return whose.position > 0 ? path : `${path} (TERCET_${whose.stage.toUpperCase()}_${own} or ${shared})`;
}

function pathOf({ stage, position }: Whose): string {
  return position === 0 ? `stages.${stage}` : `stages.${stage}.fallbacks[${position - 1}]`;
}
