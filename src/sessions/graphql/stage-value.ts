import type { Schema, StageName } from '../../platform/index.js';

/** A stage as GraphQL's enum names it. */
export function stageValue(stage: StageName): Schema.Stage {
  return stage.toUpperCase() as Uppercase<StageName>;
}
