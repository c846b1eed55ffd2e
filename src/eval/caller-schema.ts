import { z } from 'zod';
import { closedObject } from '../platform/config/index.js';

/** JSON and YAML both let an id be a number. */
const id = z.preprocess((value) => (typeof value === 'number' ? String(value) : value), z.string());

/** A caller as a person writes one, in place of a token. */
export const callerSchema = closedObject({
  userId: id.optional(),
  tenantId: id.optional(),
  admin: z.boolean().optional(),
  roles: z.array(id).optional(),
  attributes: z.record(z.string(), z.unknown()).optional(),
});

export type WrittenCaller = z.output<typeof callerSchema>;
