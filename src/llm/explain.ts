import type { ResolvedModel, StageName } from '../platform/index.js';
import type { ProviderFault } from './provider/provider-fault.js';

export interface Whose extends Pick<ResolvedModel, 'model' | 'api' | 'variables' | 'agent'> {
  stage: StageName;
  /** 0 for the stage's own model, then its fallbacks. */
  position: number;
}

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
    case 'route':
    case 'address':
      return `Check ${namesOf('baseUrl', whose)}, and ${namesOf('api', whose)}, which is "${whose.api ?? 'chat'}".`;
    case 'unreachable':
      return `Check ${namesOf('baseUrl', whose)}.`;
    case 'slow':
      return 'If it needs longer, raise limits.modelFirstTokenMs, which by default is three times limits.modelSilenceMs.';
    case 'silence':
      return 'If it needs longer, raise limits.modelSilenceMs.';
    case 'context':
      return `Set ${pathOf({ ...whose, position: 0 })}.contextTokens below the model's window.`;
    case 'size':
      return `Set ${pathOf({ ...whose, position: 0 })}.contextTokens below what the provider takes in one request.`;
    case 'refused':
    case 'settings':
      return `Check the settings under ${pathOf(whose)}.`;
    case 'retryable':
    case 'empty':
    case 'filtered':
    case 'lasting':
      return undefined;
  }
}

function namesOf(setting: 'apiKey' | 'model' | 'baseUrl' | 'api', whose: Whose): string {
  const { stage, position, api, variables = api === 'anthropic' ? 'ANTHROPIC' : 'OPENAI' } = whose;
  const { own, shared } = {
    apiKey: { own: 'API_KEY', shared: `${variables}_API_KEY` },
    baseUrl: { own: 'BASE_URL', shared: `${variables}_BASE_URL` },
    model: { own: 'MODEL', shared: 'TERCET_MODEL' },
    api: { own: undefined, shared: 'TERCET_MODEL_API' },
  }[setting];
  const path = `${pathOf(whose)}.${setting}`;
  const isEndpoint = setting === 'apiKey' || setting === 'baseUrl';
  if (whose.agent) return path;
  if (position > 0) return isEndpoint && whose.variables ? `${path} (or ${shared})` : path;
  const ownVariable = own && `TERCET_${stage.toUpperCase()}_${own}`;
  return `${path} (${[ownVariable, shared].filter(Boolean).join(' or ')})`;
}

function pathOf({ agent, stage, position }: Whose): string {
  const path = `${agent ? `agents.${agent}.` : ''}stages.${stage}`;
  return position === 0 ? path : `${path}.fallbacks[${position - 1}]`;
}
