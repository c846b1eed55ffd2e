import type { z } from 'zod';

type Step = (args: Record<string, unknown>) => Record<string, unknown>;

const steps = new WeakMap<z.ZodType, Step>();

/** Gives a tool's schema a step that sees the arguments as they were sent. A `z.preprocess` gets them without their nulls. */
export function beforeRepair<Schema extends z.ZodType>(step: Step, schema: Schema): Schema {
  steps.set(schema, step);
  return schema;
}

export function stepBeforeRepair(schema: z.ZodType): Step {
  return steps.get(schema) ?? ((args) => args);
}
