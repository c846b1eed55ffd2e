import { setImmediate as breathe } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database, type Sql, termsOf } from '../../platform/index.js';
import { type Collection, keyIn, lockIndex } from '../documents/collection.js';
import { publish, removeOld } from '../documents/versions.js';
import { countsOf } from '../passages/bm25.js';
import { Embeddings, signsOf } from './embeddings.js';

const BATCH = 128;
const PASSAGES_AT_ONCE = 16;

export type Claimed = Omit<Collection, 'scope'>;

/** `blocked`: only embeddings are missing, and their model is failing. */
export type Progress = 'more' | 'blocked' | 'done';

interface Row {
  id: string;
  versionId: string;
  /** With its document's title, by which it is found too. */
  text: string;
}

const rowsWhere = (condition: string) => `
  SELECT id, "versionId", concat_ws(E'\\n', (SELECT title FROM tercet.document_version WHERE id = "versionId"), sheet, text) AS text
  FROM tercet.passage WHERE "collectionId" = $1 AND ${condition} LIMIT ${BATCH}`;

const UNINDEXED = rowsWhere('length IS NULL ORDER BY "versionId", position');
const UNEMBEDDED = `(${rowsWhere('"embeddedWith" < $2 ORDER BY "embeddedWith"')}) UNION ALL (${rowsWhere('"embeddedWith" > $2 ORDER BY "embeddedWith"')}) LIMIT ${BATCH}`;

const SAVE_TERMS = `
  WITH indexed AS (
    UPDATE tercet.passage SET length = row.length, terms = row.terms, counts = row.counts
    FROM json_to_recordset($2) row (id bigint, length smallint, terms bigint[], counts smallint[])
    WHERE passage.id = ANY ($1) AND passage.id = row.id AND coalesce(passage.length, -1) = -1
    RETURNING row.id, row.length, row.terms, row.counts
  )
  INSERT INTO tercet.posting (term, "passageId", count, length)
  SELECT term, id, count, length FROM indexed, unnest(terms, counts) own (term, count) ORDER BY term, id`;

// A passage that the model refused gets an empty vector, which no query's matches.
const SAVE_VECTORS = `
  WITH embedded AS (
    UPDATE tercet.passage SET "embeddedWith" = $3 FROM json_to_recordset($2) row (id bigint, vector real[], signs varbit)
    WHERE passage.id = ANY ($1) AND passage.id = row.id RETURNING row.id, row.vector, row.signs
  ), vectors AS (
    INSERT INTO tercet.embedding ("passageId", vector) SELECT id, coalesce(vector, '{}') FROM embedded
    ON CONFLICT ("passageId") DO UPDATE SET vector = excluded.vector
  )
  INSERT INTO tercet.embedding_signs ("passageId", space, signs) SELECT id, $4, coalesce(signs, '') FROM embedded
  ON CONFLICT ("passageId") DO UPDATE SET space = excluded.space, signs = excluded.signs`;

/** The work of indexing, in short transactions. A batch that is done twice, as after a crash, leaves the same rows. */
@Injectable()
export class IndexBatches {
  constructor(
    private readonly database: Database,
    private readonly embeddings: Embeddings,
  ) {}

  async doNext(collection: Claimed): Promise<Progress> {
    const { id } = collection;
    // Old versions go first, so that they neither are indexed nor take up the places of candidates.
    if (await this.database.transaction((transaction) => removeOld(transaction, id))) return 'more';

    let fresh = await this.database.query<Row>(UNINDEXED, [id]);
    if (fresh.length > 0) {
      fresh = fresh.slice(0, await this.embed(collection, fresh));
      await this.save(id, SAVE_TERMS, await termsIn(id, fresh));
    }
    const published = await this.database.transaction((transaction) =>
      publish(transaction, id, fresh.at(-1)?.versionId),
    );
    if (published || fresh.length > 0) return 'more';

    const { model } = this.embeddings;
    const stale = model ? await this.database.query<Row>(UNEMBEDDED, [id, model]) : [];
    if (stale.length === 0) return 'done';
    return (await this.embed(collection, stale)) ? 'more' : 'blocked';
  }

  /** How many of them were embedded. Nothing if there is no model, or it is failing. */
  private async embed(collection: Claimed, rows: Row[]): Promise<number | undefined> {
    const vectors = await this.embeddings.ofPassages(
      rows.map(({ text }) => text),
      collection,
    );
    if (!vectors) return undefined;
    const embedded = vectors.map((vector, at) => ({ id: rows[at]!.id, vector, signs: vector && signsOf(vector) }));
    await this.save(collection.id, SAVE_VECTORS, embedded, [
      this.embeddings.model,
      this.embeddings.spaceIn(collection.id),
    ]);
    return vectors.length;
  }

  private save(collectionId: string, statement: string, rows: { id: string }[], more: unknown[] = []): Promise<void> {
    const values = [rows.map(({ id }) => id), JSON.stringify(rows), ...more];
    return this.database.transaction(async (transaction: Sql) => {
      await lockIndex(transaction, collectionId);
      await transaction.query(statement, values);
    });
  }
}

async function termsIn(
  collectionId: string,
  rows: Row[],
): Promise<{ id: string; length: number; terms: string[]; counts: number[] }[]> {
  const keys = new Map<string, string>();
  const keyOf = (term: string) => keys.get(term) ?? keys.set(term, keyIn(collectionId, term)).get(term)!;
  const indexed = [];
  for (const { id, text } of rows) {
    // One character can stand for eighteen once it is normalised, and the columns are small.
    const terms = termsOf(text).slice(0, 2 ** 15 - 1);
    const counts = countsOf(terms);
    indexed.push({ id, length: terms.length, terms: [...counts.keys()].map(keyOf), counts: [...counts.values()] });
    if (indexed.length % PASSAGES_AT_ONCE === 0) await breathe();
  }
  return indexed;
}
