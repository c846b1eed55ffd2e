import { randomBytes } from 'node:crypto';
import { newId, type Sql } from '../../platform/index.js';
import type { PagePassage } from '../passages/split-passages.js';
import { type Collection, lockIndex } from './collection.js';

// A version of a document is `new` while it is indexed, `live` while searches find it, and `old` until it has been removed.
// States change only under the lock of the collection's row.

const BATCH = 200;

const LOCK = `
  INSERT INTO tercet.collection AS collection (id, "tenantId", "userId", "dueAt") VALUES ($1, $2, $3, now())
  ON CONFLICT (id) DO UPDATE SET revision = collection.revision + 1, "dueAt" = least(collection."dueAt", now())
  RETURNING chars::float8`;

/** Also makes it due for a worker. Returns how many characters it holds. */
export async function lockCollection(transaction: Sql, { id, tenantId, userId }: Collection): Promise<number> {
  return (await transaction.query<{ chars: number }>(LOCK, [id, tenantId, userId]))[0]!.chars;
}

const RETIRE = `
  WITH retired AS (
    UPDATE tercet.document_version SET state = 'old' WHERE "documentId" = ANY ($2) AND state = ANY ($3) RETURNING terms, passages
  )
  UPDATE tercet.collection SET chars = chars + $4,
    terms = terms - (SELECT coalesce(sum(terms), 0) FROM retired), passages = passages - (SELECT coalesce(sum(passages), 0) FROM retired)
  WHERE id = $1`;

/** `chars` is what the collection's documents grow by. */
export async function retire(
  transaction: Sql,
  collectionId: string,
  documentIds: string[],
  states: ('new' | 'live')[],
  chars = 0,
): Promise<void> {
  await transaction.query(RETIRE, [collectionId, documentIds, states, chars]);
}

const INSERT = `
  WITH version AS (
    INSERT INTO tercet.document_version (id, "collectionId", "documentId", state, title, url)
    SELECT $1, "collectionId", id, 'new', title, url FROM tercet.document WHERE id = $2 RETURNING id, "collectionId"
  )
  INSERT INTO tercet.passage (id, "collectionId", "versionId", position, page, sheet, text)
  SELECT row.id, version."collectionId", version.id, row.position, row.page, row.sheet, row.text
  FROM version, json_to_recordset($3) row (id bigint, position integer, page integer, sheet text, text text)`;

/** Passages get random ids, so that the first few of a term's postings tell how many it has. */
export async function insertVersion(transaction: Sql, documentId: string, passages: PagePassage[]): Promise<void> {
  const random = randomBytes(8 * passages.length);
  const rows = passages.map((passage, at) => ({ ...passage, id: String(random.readBigUInt64BE(8 * at) >> 1n) }));
  await transaction.query(INSERT, [newId(), documentId, JSON.stringify(rows)]);
}

const INDEXED = `
  SELECT id, "documentId" FROM tercet.document_version version
  WHERE "collectionId" = $1 AND state = 'new' AND id <= coalesce($2, id)
    AND NOT EXISTS (SELECT FROM tercet.passage WHERE "collectionId" = $1 AND "versionId" = version.id AND length IS NULL)
  ORDER BY id LIMIT ${BATCH}`;

const PUBLISH = `
  WITH published AS (
    UPDATE tercet.document_version version
    SET state = 'live', (terms, passages) = (SELECT sum(length), count(*) FROM tercet.passage WHERE "versionId" = version.id)
    WHERE id = ANY ($2) RETURNING "documentId", terms, passages
  ), ready AS (
    UPDATE tercet.document SET status = 'READY' WHERE status = 'INDEXING' AND id = ANY (ARRAY(SELECT "documentId" FROM published))
  )
  UPDATE tercet.collection
  SET terms = terms + (SELECT sum(terms) FROM published), passages = passages + (SELECT sum(passages) FROM published)
  WHERE id = $1`;

/** Swaps in the versions that are wholly indexed, looking no further than `through`. False if there are none. */
export async function publish(transaction: Sql, collectionId: string, through: string | undefined): Promise<boolean> {
  await transaction.query('SELECT FROM tercet.collection WHERE id = $1 FOR NO KEY UPDATE', [collectionId]);
  const versions = await transaction.query<{ id: string; documentId: string }>(INDEXED, [collectionId, through]);
  if (versions.length === 0) return false;
  await retire(
    transaction,
    collectionId,
    versions.map(({ documentId }) => documentId),
    ['live'],
  );
  await transaction.query(PUBLISH, [collectionId, versions.map(({ id }) => id)]);
  return true;
}

const OLD = `SELECT id FROM tercet.document_version WHERE "collectionId" = $1 AND state = 'old' ORDER BY id LIMIT ${BATCH}`;

const REMOVE_PASSAGES = `
  WITH gone AS (
    DELETE FROM tercet.passage WHERE id = ANY (ARRAY(SELECT id FROM tercet.passage WHERE "versionId" = ANY ($1) LIMIT ${BATCH}))
    RETURNING id, terms
  )
  DELETE FROM tercet.posting WHERE ctid = ANY (ARRAY(
    SELECT (SELECT ctid FROM tercet.posting WHERE term = own.term AND "passageId" = gone.id) FROM gone, unnest(gone.terms) own (term)
  ))`;

const REMOVE_EMPTY = `
  DELETE FROM tercet.document_version version
  WHERE id = ANY ($1) AND NOT EXISTS (SELECT FROM tercet.passage WHERE "versionId" = version.id)`;

/** Removes a batch of what old versions hold. False if there are none. */
export async function removeOld(transaction: Sql, collectionId: string): Promise<boolean> {
  await lockIndex(transaction, collectionId);
  const ids = (await transaction.query<{ id: string }>(OLD, [collectionId])).map(({ id }) => id);
  if (ids.length === 0) return false;
  await transaction.query(REMOVE_PASSAGES, [ids]);
  await transaction.query(REMOVE_EMPTY, [ids]);
  return true;
}
