import { z } from 'zod';
import type { ChatFunction } from '../../llm/index.js';

// Control functions steer the run. They are not tools: they have no rows, events, approvals or effects.

export const PLAN: ChatFunction = {
  name: 'plan',
  description: 'Hand the request to execution, which has the tools.',
  parameters: {
    type: 'object',
    properties: { todos: { type: 'array', items: { type: 'string' }, description: 'The steps, in order.' } },
    required: ['todos'],
  },
};

export const UPDATE_TODOS: ChatFunction = {
  name: 'update_todos',
  description: "Record progress on the plan's todos. It can be called together with tools.",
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
  return [todos].flat().flatMap((title) => (typeof title === 'string' && title.trim() ? [title.trim()] : []));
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
export function updatesIn(args: unknown): TodoUpdate[] | undefined {
  return UPDATES.safeParse(args).data?.updates;
}
