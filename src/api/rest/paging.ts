import type { Request } from 'express';
import { z } from 'zod';
import { type Paging, parseInput, type RouteDoc } from '../../platform/index.js';

const query = z.object({ first: z.coerce.number().int().default(50), after: z.string().optional() });

export const PAGING: RouteDoc['parameters'] = [
  { name: 'first', in: 'query', description: 'How many. By default 50.' },
  { name: 'after', in: 'query', description: 'The endCursor of the page before.' },
];

export function pagingOf(request: Request): Paging {
  return parseInput(request.query, query, []);
}
