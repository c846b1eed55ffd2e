import type { Owner } from '../../auth/index.js';
import { newId, type Sql } from '../../platform/index.js';
import { Session } from '../entities/session.entity.js';

const INSERT = `
  INSERT INTO tercet.session (id, "tenantId", "userId", title, agent, "timeZone", locale, queue, turns, "lastSeq", "createdAt", "updatedAt")
  VALUES ($1, $2, $3, $4, $5, $6, $7, '{}', 0, 0, $8, $8)`;

/** For a session whose first run is yet to come. Returns its id. */
export async function insertSession(
  sql: Sql,
  {
    tenantId,
    userId,
    title,
    agent,
    timeZone,
    locale,
  }: Owner & Pick<Session, 'title' | 'agent' | 'timeZone' | 'locale'>,
): Promise<string> {
  const id = newId();
  await sql.query(INSERT, [id, tenantId, userId, title, agent, timeZone, locale, new Date()]);
  return id;
}
