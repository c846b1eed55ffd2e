import { z } from 'zod';

const CONTROL_FUNCTIONS = ['plan', 'update_todos'];
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const isFunction = (value: unknown) => typeof value === 'function';
const aFunction = z.custom(isFunction, 'must be a function');

export const effectSchema = z.enum(['read', 'database', 'external'], 'must be "read", "database" or "external"');
export const approvalSchema = z.custom(
  (value) => value === 'always' || value === 'never' || isFunction(value),
  'must be "always", "never" or a function',
);
export const timeoutSchema = z
  .int('must be a whole number of milliseconds')
  .min(1, 'must be positive')
  .max(LONGEST_TIMER_MS, 'must be less than 24 days');

const definitionSchema = z.strictObject(
  {
    name: z
      .string('must be a string')
      .regex(/^[A-Za-z_][\w-]{0,63}$/, 'must be at most 64 letters, digits, "_" or "-", beginning with a letter')
      .refine((name) => !CONTROL_FUNCTIONS.includes(name), 'is that of a function of Tercet itself; choose another'),
    description: z.string('must be a string').trim().min(1, 'must say what the tool does'),
    input: z.custom((value) => Object(value) === value, 'must be a JSON Schema or a zod schema'),
    effect: effectSchema,
    approval: approvalSchema.optional(),
    idempotent: z.boolean('must be true or false').optional(),
    timeoutMs: timeoutSchema.optional(),
    execute: aFunction,
    preview: aFunction.optional(),
    actions: z.record(z.string(), aFunction, 'must be an object of functions').optional(),
  },
  {
    error: (issue) =>
      issue.code === 'unrecognized_keys' ? `has no setting called "${issue.keys.join('", "')}"` : 'must be an object',
  },
);

/** What is wrong with a definition that may come from plain JavaScript, in words that follow the tool's name. */
export function definitionFaults(definition: unknown): string[] {
  const issues = definitionSchema.safeParse(definition).error?.issues ?? [];
  return issues.map(({ path, message }) => `${path.join('.') || 'it'} ${message}.`);
}
