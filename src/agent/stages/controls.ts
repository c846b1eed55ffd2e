import { z } from 'zod';
import type { ChatFunction } from '../../llm/index.js';

// Control functions steer the run. They are not tools: they have no rows, events, approvals or effects.

export const PLAN: ChatFunction = {
  name: 'plan',
  description: 'Have the request carried out with the tools.',
  parameters: {
    type: 'object',
    properties: { todos: { type: 'array', items: { type: 'string' }, description: 'The steps, in short.' } },
    required: ['todos'],
  },
};

export const UPDATE_TODOS: ChatFunction = {
  name: 'update_todos',
  description: "Mark the plan's todos. Send it together with the call that completes one.",
  parameters: {
    type: 'object',
    properties: {
      updates: {
        type: 'array',
        items: {
          type: 'object',
          properties: {
            id: { type: 'string' },
            status: { type: 'string', enum: ['in_progress', 'completed', 'failed'] },
          },
          required: ['id', 'status'],
        },
      },
    },
    required: ['updates'],
  },
};

/** Any call of `plan` leads to execution, so whatever is not a usable title is dropped and not refused. */
export function titlesIn({ todos }: Record<string, unknown>): string[] {
  return [decoded(todos)].flat().flatMap((todo) => {
    const title = TITLE.safeParse(todo).data?.trim();
    return title ? [title] : [];
  });
}

const TITLE = z.union([z.string(), z.object({ title: z.string() }).transform(({ title }) => title)]);

/** Small models send a list as a string of JSON. */
function decoded(value: unknown): unknown {
  try {
    return typeof value === 'string' && value.trimStart().startsWith('[') ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

const UPDATES = z.object({
  updates: z.array(
    z.object({
      id: z.union([z.string(), z.number()]).transform(String),
      status: z
        .string()
        .toUpperCase()
        .pipe(z.enum(['PENDING', 'IN_PROGRESS', 'COMPLETED', 'FAILED'])),
    }),
  ),
});

export type TodoUpdate = z.infer<typeof UPDATES>['updates'][number];

/** Undefined if the arguments do not fit. */
export function updatesIn({ updates }: Record<string, unknown>): TodoUpdate[] | undefined {
  return UPDATES.safeParse({ updates: decoded(updates) }).data?.updates;
}
