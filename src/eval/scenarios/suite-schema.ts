import { isAbsolute, normalize, sep } from 'node:path';
import { z } from 'zod';
import { closedObject, resolveZone } from '../../platform/config/index.js';
import { callerSchema } from '../caller-schema.js';
import { countPattern, number, pattern, textPattern } from './pattern.js';

const name = z.string().min(1);
/** YAML reads `say: 42` as a number. */
const text = z.preprocess((value) => (typeof value === 'number' ? String(value) : value), z.string());
const json = z.record(z.string(), z.unknown());
const oneOrList = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(item));
/** Lets a name stand for an object that has only that. */
const orNamed = <Shape extends z.ZodType>(key: string, shape: Shape) =>
  z.preprocess((value) => (typeof value === 'string' ? { [key]: value } : value), shape);

const byPath = <Value extends z.ZodType>(value: Value) =>
  z.record(z.string(), value).superRefine((files, context) => {
    const outside = (path: string) => isAbsolute(path) || ['.', '..'].includes(normalize(path).split(sep)[0] ?? '');
    for (const path of Object.keys(files).filter(outside)) {
      context.addIssue({ code: 'custom', path: [path], message: "must be a file inside the scenario's folder" });
    }
  });

const cardPattern = closedObject({ type: name.optional(), data: pattern.optional(), text: textPattern.optional() });

const expectation = closedObject({
  status: z.enum(['COMPLETED', 'AWAITING_APPROVAL', 'FAILED']).optional(),
  answer: textPattern.optional(),
  calls: oneOrList(
    orNamed(
      'name',
      closedObject({
        name,
        args: pattern.optional(),
        status: z.enum(['PENDING', 'SUCCEEDED', 'FAILED', 'NOT_RUN', 'OUTCOME_UNKNOWN', 'DEFERRED']).optional(),
        preview: cardPattern.optional(),
        card: cardPattern.optional(),
      }),
    ),
  )
    .refine((calls) => calls.length > 0, 'must not be empty. For no calls at all, write callCount: 0')
    .optional(),
  notCalled: oneOrList(name).optional(),
  callCount: countPattern.optional(),
  todos: closedObject({
    total: countPattern.optional(),
    completed: countPattern.optional(),
    failed: countPattern.optional(),
    titles: textPattern.optional(),
  }).optional(),
  files: byPath(textPattern.nullable()).optional(),
  judge: oneOrList(name).optional(),
  events: z.array(orNamed('type', pattern)).min(1).optional(),
});

/** A path, or the file itself. */
const attachments = oneOrList(
  z.union(
    [
      name,
      closedObject({
        name,
        base64: z
          .string()
          .transform((lines) => lines.replace(/\s/g, ''))
          .pipe(z.base64()),
      }),
    ],
    'must be a path, or have name and base64',
  ),
);

const ACTIONS = ['say', 'approve', 'reject', 'edit'] as const;

const step = closedObject({
  say: text.optional(),
  context: z.unknown().optional(),
  attachments: attachments.optional(),
  outputSchema: json.optional(),
  approve: z.literal(true).optional(),
  reject: z.union([z.literal(true), name], 'must be true, or the reason').optional(),
  edit: json.optional(),
  tool: name.optional(),
  expect: expectation.default({}),
}).superRefine((given, context) => {
  if (ACTIONS.filter((action) => given[action] !== undefined).length !== 1) {
    return context.addIssue({ code: 'custom', message: `must have exactly one of ${ACTIONS.join(', ')}` });
  }
  const strays = given.say === undefined ? (['context', 'attachments', 'outputSchema'] as const) : (['tool'] as const);
  for (const key of strays.filter((stray) => given[stray] !== undefined)) {
    const message = key === 'tool' ? 'goes with approve, reject or edit' : 'goes with say';
    context.addIssue({ code: 'custom', path: [key], message });
  }
});

const outcome = {
  result: z.unknown().optional(),
  card: closedObject({ type: name, data: z.unknown(), text: text.default('') }).optional(),
  error: name.optional(),
};
const hasOneOutcome = (given: object) => Object.keys(outcome).filter((key) => key in given).length === 1;
const ONE_OUTCOME = 'must have either result or error, or a card';

const cannedResult = closedObject(outcome).refine(hasOneOutcome, ONE_OUTCOME);
/** One, or a list of them. A union would not say what is wrong with either. */
const cannedResults = z.unknown().transform((given, context) => {
  const { data, error } = (Array.isArray(given) ? z.array(cannedResult).min(1) : cannedResult).safeParse(given);
  for (const issue of error?.issues ?? []) context.addIssue({ ...issue });
  return data ? [data].flat() : z.NEVER;
});

const time = z
  .string()
  .transform((time) =>
    time
      .replace(' ', 'T')
      .replace(/(T\d\d:\d\d)(?=[Z+-])/, '$1:00')
      .replace(/([+-]\d\d)(\d\d)$/, '$1:$2'),
  )
  .pipe(z.iso.datetime({ offset: true, error: 'must be a time with its offset, such as 2027-01-14T09:00:00+09:00' }));

const pastCall = closedObject({
  name,
  args: json.default({}),
  status: z.enum(['SUCCEEDED', 'FAILED', 'NOT_RUN', 'OUTCOME_UNKNOWN', 'DEFERRED']).optional(),
  ...outcome,
}).refine(hasOneOutcome, ONE_OUTCOME);

const pastTurn = closedObject({
  say: text.optional(),
  notice: name.optional(),
  now: time.optional(),
  context: z.unknown().optional(),
  attachments: attachments.optional(),
  calls: z.array(pastCall).default([]),
  answer: text.default(''),
  status: z.enum(['COMPLETED', 'FAILED', 'CANCELLED']).default('COMPLETED'),
}).refine(({ say, notice }) => (say === undefined) !== (notice === undefined), 'must have either say or notice');

/** What a scenario may take from the suite's `defaults`. */
const setting = {
  tags: oneOrList(name).optional(),
  timeoutSeconds: number.pipe(z.number().positive().max(86_400)).optional(),
  now: time.optional(),
  timeZone: name.refine(isTimeZone, 'must be an IANA name, such as Asia/Seoul').optional(),
  locale: name.optional(),
  agent: name.optional(),
  caller: callerSchema.optional(),
  files: byPath(text).optional(),
  tools: z.record(z.string(), cannedResults).optional(),
};

const scenario = closedObject({
  name: text.pipe(name),
  ...setting,
  history: z.array(pastTurn).default([]),
  steps: z
    .array(step)
    .min(1)
    .refine(([first]) => !first || first.say !== undefined, 'must begin with a step that has say'),
});

export const suiteSchema = closedObject({
  defaults: closedObject(setting).default({}),
  scenarios: z.array(scenario).min(1),
});

export type WrittenScenario = z.output<typeof scenario>;
export type PastTurn = z.output<typeof pastTurn>;
export type Attached = z.output<typeof attachments>;
export type Step = z.output<typeof step>;
export type Expectation = z.output<typeof expectation>;
export type CannedResult = z.output<typeof cannedResult>;

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(resolveZone(timeZone));
  } catch {
    return false;
  }
}
