import { Injectable } from '@nestjs/common';
import type { Owner } from '../../auth/index.js';
import { Database, newId, type Schema, Settings, type Sql, TercetError } from '../../platform/index.js';
import { charsOf, type DocumentPage } from '../../storage/index.js';
import { Indexer } from '../indexing/indexer.js';
import { splitPassages } from '../passages/split-passages.js';
import { type Collection, collectionOf, lockIndex } from './collection.js';
import { insertVersion, lockCollection, removeOld, retire } from './versions.js';

export interface Document extends Omit<Schema.Document, 'mayDelete' | 'passages'> {
  chars: number;
  fingerprint: string;
}

export interface NewDocument {
  key: string;
  title: string;
  url: string | null;
  pages: DocumentPage[];
  /** Changes whenever any of the others does. */
  fingerprint: string;
}

export const DOCUMENT_COLUMNS = 'id, "updatedAt", chars, scope, key, title, url, status, error, fingerprint';

/** Many small documents take room too. */
const LEAST_CHARS = 1000;
const ONLY_SCANS = 'Its pages are pictures, with no text to index. Run text recognition on it first.';

const BY_KEY = `SELECT ${DOCUMENT_COLUMNS} FROM tercet.document WHERE "collectionId" = $1 AND key = $2`;

const UPSERT = `
  INSERT INTO tercet.document ("collectionId", ${DOCUMENT_COLUMNS}) VALUES ($1, $2, now(), $3, $4, $5, $6, $7, $8, $9, $10)
  ON CONFLICT ("collectionId", key) DO UPDATE
  SET ("updatedAt", chars, title, url, status, error, fingerprint) = (now(), $3, $6, $7, $8, $9, $10)
  RETURNING ${DOCUMENT_COLUMNS}`;

const DELETE = `
  DELETE FROM tercet.document WHERE "collectionId" = $1 AND id = ANY ($2) RETURNING id, chars`;

const DELETE_IF_EMPTY = `
  DELETE FROM tercet.collection WHERE id = $1
    AND NOT EXISTS (SELECT FROM tercet.document WHERE "collectionId" = $1)
    AND NOT EXISTS (SELECT FROM tercet.document_version WHERE "collectionId" = $1)`;

/** A scanner's stamp and page numbers are no text. */
function hasOnlyScans(pages: DocumentPage[]): boolean {
  return (
    pages.every(({ scanned }) => scanned) &&
    new Set(pages.map(({ text }) => text.replace(/\P{L}/gu, '')).filter(Boolean)).size <= 1
  );
}

/** Changes the documents of a collection. Whoever asks has checked that they may. */
@Injectable()
export class DocumentStore {
  constructor(
    private readonly database: Database,
    private readonly indexer: Indexer,
    private readonly settings: Settings,
  ) {}

  async find({ id }: Collection, key: string, sql: Sql = this.database): Promise<Document | undefined> {
    return (await sql.query<Document>(BY_KEY, [id, key]))[0];
  }

  /** Once this returns, the text is stored and a worker will get to it. The same again changes nothing. */
  async put(collection: Collection, { key, title, url, pages, fingerprint }: NewDocument): Promise<Document> {
    const passages = splitPassages(pages);
    const error = hasOnlyScans(pages) ? ONLY_SCANS : null;
    const document = await this.database.transaction(async (transaction) => {
      const held = await lockCollection(transaction, collection);
      const before = await this.find(collection, key, transaction);
      if (before?.fingerprint === fingerprint) return before;
      // One that fails leaves the version before it in place.
      const chars = Math.max(error ? (before?.chars ?? 0) : charsOf(pages), LEAST_CHARS);
      const growth = chars - (before?.chars ?? 0);
      if (growth > 0) this.checkRoom(collection, held + growth);

      const fields = [chars, collection.scope, key, title, url, error ? 'FAILED' : 'INDEXING', error, fingerprint];
      const stored = (await transaction.query<Document>(UPSERT, [collection.id, newId(), ...fields]))[0]!;
      await retire(transaction, collection.id, [stored.id], error ? [] : ['new'], growth);
      if (!error) await insertVersion(transaction, stored.id, passages);
      return stored;
    });
    this.indexer.wake();
    return document;
  }

  /** No search finds them from now on. A worker removes their text. Returns how many there were. */
  async delete(collection: Collection, ids: string[]): Promise<number> {
    const count = await this.database.transaction(async (transaction) => {
      await lockCollection(transaction, collection);
      const gone = await transaction.query<Pick<Document, 'id' | 'chars'>>(DELETE, [collection.id, ids]);
      const freed = gone.reduce((sum, { chars }) => sum + chars, 0);
      await retire(
        transaction,
        collection.id,
        gone.map(({ id }) => id),
        ['new', 'live'],
        -freed,
      );
      return gone.length;
    });
    this.indexer.wake();
    return count;
  }

  /** Does not leave it to a worker: when this returns, nothing of the user's is left. */
  async eraseAllOf(owner: Owner): Promise<void> {
    const collection = collectionOf(owner, 'USER');
    for (;;) {
      const some = await this.database.query<{ id: string }>(
        'SELECT id FROM tercet.document WHERE "collectionId" = $1 LIMIT 1000',
        [collection.id],
      );
      if (some.length === 0) break;
      await this.delete(
        collection,
        some.map(({ id }) => id),
      );
    }
    while (await this.database.transaction((transaction) => removeOld(transaction, collection.id)));
    await this.database.transaction(async (transaction) => {
      await lockIndex(transaction, collection.id);
      await lockCollection(transaction, collection);
      await transaction.query(DELETE_IF_EMPTY, [collection.id]);
    });
  }

  private checkRoom({ scope }: Collection, chars: number): void {
    const limit = scope === 'USER' ? 'userKnowledgeChars' : 'sharedKnowledgeChars';
    const most = this.settings.limits[limit];
    if (chars <= most) return;
    throw new TercetError(
      'TOO_LARGE',
      `The documents of this scope may have ${most} characters (limits.${limit}). Delete some.`,
    );
  }
}
