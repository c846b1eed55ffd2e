import { DEMO_MODEL, type Limits, type ModelSettings, type StageName, type StageSettings } from '../platform/index.js';
import { FilteredModel } from './answer/filtered-model.js';
import type { ChatModel } from './chat.js';
import { CircuitBreaker } from './circuit-breaker.js';
import { DemoModel } from './demo/demo-model.js';
import { ProviderModel } from './provider/provider-model.js';
import { RetryingModel } from './retrying-model.js';

const DEFAULT_RETRIES = 2;

export function createChatModel(stage: StageName, settings: StageSettings, limits: Limits): ChatModel {
  const candidates = [settings, ...settings.fallbacks].map((model: ModelSettings) => ({
    model: model.model === DEMO_MODEL ? new DemoModel() : new FilteredModel(new ProviderModel(model, limits)),
    retries: model.retries ?? DEFAULT_RETRIES,
    breaker: new CircuitBreaker(limits.modelCooldownMs),
    settings: model,
  }));
  return new RetryingModel(stage, candidates);
}
