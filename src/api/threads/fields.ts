import { z } from 'zod';
import { listOf } from '../../platform/index.js';

export const threadName = z.string().min(1).max(200);

/** Leaves room for the session's id before it in a `requestId`. */
export const messageId = z
  .string()
  .min(1)
  .max(160)
  .regex(/^[^\0]*$/, 'must be ordinary text');

/** A file is read by its bytes, so a wrong label is no reason to refuse it. */
export const label = z.string().optional().catch(undefined);

export const clientTools = listOf(
  z.object({ name: z.string(), description: z.string().default(''), parameters: z.unknown().optional() }),
).nullish();
