import type { ModelCall } from '../entities/model-call.entity.js';
import type { Run, Usage } from '../entities/run.entity.js';

const add = (sum: number | null, more: number | null) => (more === null ? sum : (sum ?? 0) + more);

type Spender = { run: Pick<Run, 'childUsage'>; modelCalls: readonly ModelCall[] };

/** Totals by stage and model, in order of first use, with what the runs' children have spent. */
export function usageOf(...runs: Spender[]): Usage[] {
  const parts = runs.flatMap(({ run, modelCalls }): Usage[] => [
    ...modelCalls.map((call) => ({ ...call, modelCalls: 1 })),
    ...(run.childUsage ?? []),
  ]);
  const totals = new Map<string, Usage>();
  for (const { stage, model, modelCalls, inputTokens, outputTokens, cachedInputTokens, reasoningTokens } of parts) {
    const sum = totals.get(`${stage} ${model}`);
    totals.set(`${stage} ${model}`, {
      stage,
      model,
      modelCalls: (sum?.modelCalls ?? 0) + modelCalls,
      inputTokens: add(sum?.inputTokens ?? null, inputTokens),
      outputTokens: add(sum?.outputTokens ?? null, outputTokens),
      cachedInputTokens: add(sum?.cachedInputTokens ?? null, cachedInputTokens),
      reasoningTokens: add(sum?.reasoningTokens ?? null, reasoningTokens),
    });
  }
  return [...totals.values()];
}
