import type { z } from 'zod';
import type { Limits } from '../config/limits.js';
import { badInput } from '../errors/tercet-error.js';
import type * as Schema from './schema.generated.js';

export interface Page<Node> {
  nodes: Node[];
  pageInfo: Schema.PageInfo;
}

export function checkPageSize(size: number, field: string, { pageSize }: Limits): void {
  if (size >= 1 && size <= pageSize) return;
  throw badInput(`${field} must be from 1 to ${pageSize} (limits.pageSize), but is ${size}.`);
}

export function pageOf<Node>(
  nodes: Node[],
  keyOf: (node: Node) => unknown[],
  more: Pick<Schema.PageInfo, 'hasNextPage' | 'hasPreviousPage'>,
): Page<Node> {
  const cursorOf = (node?: Node) => (node ? Buffer.from(JSON.stringify(keyOf(node))).toString('base64url') : null);
  return { nodes, pageInfo: { ...more, startCursor: cursorOf(nodes[0]), endCursor: cursorOf(nodes.at(-1)) } };
}

export function parseCursor<Key>(cursor: string, field: string, key: z.ZodType<Key>): Key {
  try {
    return key.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw badInput(`${field} must be a cursor from the pageInfo of an earlier page.`);
  }
}
