import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import type { Owner } from '../../auth/index.js';
import { Database, newId, type Schema, Settings, storableText } from '../../platform/index.js';
import { ToolError } from '../../tools/index.js';

export type Memory = Schema.Memory;

const LIST =
  'SELECT id, fact, "createdAt" FROM tercet.memory WHERE "tenantId" = $1 AND "userId" = $2 ORDER BY "createdAt", id';
const DELETE =
  'DELETE FROM tercet.memory WHERE "tenantId" = $1 AND "userId" = $2 AND id = coalesce($3, id) RETURNING id';
const LOCK = `SELECT pg_advisory_xact_lock(hashtextextended('tercet:memory:' || $1 || ':' || $2, 0))`;

/** The end of its id, which is random. A small model cannot copy a whole one. */
export function handleOf({ id }: Pick<Memory, 'id'>): string {
  return id.slice(-8);
}

/** The facts that the assistant keeps about each user. With a `db`, a change commits with its tool call. */
@Injectable()
export class Memories {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  list({ tenantId, userId }: Owner, db?: EntityManager): Promise<Memory[]> {
    return db ? db.query(LIST, [tenantId, userId]) : this.database.query(LIST, [tenantId, userId]);
  }

  /** A fact that it has already is not added again. */
  async add(owner: Owner, written: string, db: EntityManager): Promise<Memory> {
    const { tenantId, userId } = owner;
    const memory = { id: newId(), fact: storableText(written), createdAt: new Date() };
    await db.query(LOCK, [tenantId, userId]);
    const known = await this.list(owner, db);
    const same = known.find(({ fact }) => fact.toLowerCase() === memory.fact.toLowerCase());
    if (same) return same;
    const { userMemories } = this.settings.limits;
    if (known.length >= userMemories)
      throw new ToolError(`A user may have ${userMemories} memories (limits.userMemories). Forget one first.`);
    await db.query(
      'INSERT INTO tercet.memory (id, "createdAt", "tenantId", "userId", fact) VALUES ($1, $2, $3, $4, $5)',
      [memory.id, memory.createdAt, tenantId, userId, memory.fact],
    );
    return memory;
  }

  async forget({ tenantId, userId }: Owner, { id }: Memory, db: EntityManager): Promise<void> {
    await db.query(DELETE, [tenantId, userId, id]);
  }

  async delete({ tenantId, userId }: Owner, id: string): Promise<boolean> {
    return (await this.database.query(DELETE, [tenantId, userId, id])).length > 0;
  }

  async eraseAllOf({ tenantId, userId }: Owner): Promise<void> {
    await this.database.query(DELETE, [tenantId, userId, null]);
  }
}
