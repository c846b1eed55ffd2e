import type { StageName } from '../../platform/index.js';
import type { ModelCall } from '../entities/model-call.entity.js';

export interface Usage {
  stage: StageName;
  model: string;
  modelCalls: number;
  inputTokens: number | null;
  outputTokens: number | null;
  cachedInputTokens: number | null;
  reasoningTokens: number | null;
}

const add = (sum: number | null, more: number | null) => (more === null ? sum : (sum ?? 0) + more);

/** Totals by stage and model, in order of first use. */
export function usageOf(modelCalls: readonly ModelCall[]): Usage[] {
  const totals = new Map<string, Usage>();
  for (const { stage, model, inputTokens, outputTokens, cachedInputTokens, reasoningTokens } of modelCalls) {
    const sum = totals.get(`${stage} ${model}`);
    totals.set(`${stage} ${model}`, {
      stage,
      model,
      modelCalls: (sum?.modelCalls ?? 0) + 1,
      inputTokens: add(sum?.inputTokens ?? null, inputTokens),
      outputTokens: add(sum?.outputTokens ?? null, outputTokens),
      cachedInputTokens: add(sum?.cachedInputTokens ?? null, cachedInputTokens),
      reasoningTokens: add(sum?.reasoningTokens ?? null, reasoningTokens),
    });
  }
  return [...totals.values()];
}
