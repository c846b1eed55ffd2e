import { z } from 'zod';
import { checkWritten, closedObject, LONGEST_TIMER_MS } from '../platform/index.js';
import { ruleSchema, YEAR_MS } from './approval-rule.js';

const CONTROL_FUNCTIONS = ['plan', 'update_todos'];

const isFunction = (value: unknown) => typeof value === 'function';
const aFunction = z.custom(isFunction, 'must be a function');

/** What the config may also say of a tool that an MCP server defines. */
export const policyShape = {
  // Not a union, whose faults would name neither the field nor the rule.
  approval: z
    .custom((value) => value === 'always' || value === 'never' || Object(value) === value, {
      error: 'must be "always", "never", a rule or a function',
    })
    .pipe(z.preprocess((value) => (typeof value === 'object' ? value : {}), ruleSchema))
    .optional(),
  untrusted: z.boolean().optional(),
  background: z.boolean().optional(),
  idempotent: z.boolean().optional(),
  repeatable: z.boolean().optional(),
  timeoutMs: z.int().min(1).max(LONGEST_TIMER_MS).optional(),
};

const definitionSchema = closedObject({
  name: z
    .string()
    .regex(/^[A-Za-z_][\w-]{0,63}$/, 'must be at most 64 letters, digits, "_" or "-", beginning with a letter')
    .refine((name) => !CONTROL_FUNCTIONS.includes(name), 'is that of a function of Tercet itself; choose another'),
  description: z.string().trim().min(1),
  input: z.custom((value) => Object(value) === value, 'must be a JSON Schema or a zod schema'),
  effect: z.enum(['read', 'database', 'external']),
  ...policyShape,
  callback: z.boolean().optional(),
  callbackTimeoutMs: z.int().min(1).max(YEAR_MS).optional(),
  execute: aFunction,
  preview: aFunction.optional(),
  reconcile: aFunction.optional(),
  actions: z.record(z.string(), aFunction).optional(),
});

/** What is wrong with a definition, which may come from plain JavaScript. */
export function definitionFaults(definition: unknown): string[] {
  return checkWritten(definitionSchema, definition).faults.map(({ message }) => message);
}
