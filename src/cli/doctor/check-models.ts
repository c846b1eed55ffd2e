import pLimit, { type LimitFunction } from 'p-limit';
import { measureServers, tryModel } from '../../llm/index.js';
import { DEMO_MODEL, HOW_TO_NAME_A_MODEL, STAGE_NAMES, type StageName } from '../../platform/config/index.js';
import type { AgentSettings } from '../../platform/index.js';
import { check, type Finding } from './finding.js';
import type { StageFunctions } from './load-agent.js';

export function checkModels(
  { stages, limits }: AgentSettings,
  functionsByStage: StageFunctions,
): Promise<Finding | Finding[]>[] {
  const enabled = STAGE_NAMES.filter((stage) => stages[stage].enabled);
  const models = enabled.flatMap((stage) =>
    [stages[stage], ...stages[stage].fallbacks].map((model, position) => ({ stage, model, position })),
  );

  // A local server answers one request at a time, and the wait would count against the others' timeouts.
  const queues = new Map<string | undefined, LimitFunction>(models.map(({ model }) => [model.baseUrl, pLimit(1)]));
  const sound: StageName[] = [];
  const trials = models.map(async ({ stage, model, position }): Promise<Finding> => {
    const part = position === 0 ? stage : `  fallback ${position}`;
    if (model.model === DEMO_MODEL) return { part, verdict: 'note', detail: `The demo model. ${HOW_TO_NAME_A_MODEL}` };

    const functions = functionsByStage[stage] ?? [];
    const calls = stage !== 'organization' || stages[stage].tools.length > 0;
    const { contextTokens } = stages[stage];
    const trial = () => tryModel(model, limits, { stage, position, calls, functions, contextTokens });
    const finding = await check(part, queues.get(model.baseUrl)!(trial));
    if (position === 0 && finding.verdict === 'ok') sound.push(stage);
    return finding;
  });

  const measured = Promise.all(trials).then(async () => {
    const notes = await measureServers(
      enabled.filter((stage) => sound.includes(stage)).map((name) => ({ name, ...stages[name] })),
      limits,
    );
    return notes.map((note): Finding => ({ verdict: 'note', ...note }));
  });
  return [...trials, measured];
}
