import { z } from 'zod';
import type { Limits } from '../config/limits.js';
import { badInput } from '../errors/tercet-error.js';
import type * as Schema from './schema.generated.js';

export interface Page<Node> {
  nodes: Node[];
  pageInfo: Schema.PageInfo;
}

export interface Paging {
  first: number;
  after?: string | null | undefined;
}

const ID_KEY = z.tuple([z.guid()]);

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

/** For a list in the order of its ids. `read` gives up to `most` rows that follow an id. */
export async function pageById<Row extends { id: string }>(
  { first, after }: Paging,
  limits: Limits,
  read: (after: string | undefined, most: number) => Promise<Row[]>,
): Promise<Page<Row>> {
  checkPageSize(first, 'first', limits);
  const rows = await read(after ? parseCursor(after, 'after', ID_KEY)[0] : undefined, first + 1);
  return pageOf(rows.slice(0, first), ({ id }) => [id], {
    hasNextPage: rows.length > first,
    hasPreviousPage: Boolean(after),
  });
}
