import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readdir, readFile, realpath } from 'node:fs/promises';
import { basename, extname, join, relative, sep } from 'node:path';
import { Injectable } from '@nestjs/common';
import { Database, messageOf, Settings, TercetError } from '../../platform/index.js';
import { DOCUMENT_EXTENSIONS, documentTypeOf, readDocument, spool, withScratch } from '../../storage/index.js';
import { checkLabels } from './check-document.js';
import type { Collection } from './collection.js';
import { DocumentStore } from './document-store.js';

export type IngestOutcome = { kind: 'added' | 'updated' | 'unchanged' } | { kind: 'failed'; why: string };

interface Target {
  collection: Collection;
  /** Put before each file's path to make its key. */
  prefix: string;
  /** Put before each file's path to make its url. */
  url: string | undefined;
}

/** Office keeps a `~$` file beside each that is open. */
const HIDDEN = /^(?:\.|~\$|node_modules$)/;

const WITH_PREFIX = 'SELECT id, key FROM tercet.document WHERE "collectionId" = $1 AND starts_with(key, $2)';
const INDEXING = `SELECT count(*)::integer FROM tercet.document_version WHERE "collectionId" = $1 AND state = 'new'`;

/** The steps of `tercet ingest`. A path is one within the folder, with forward slashes. */
@Injectable()
export class FolderIngest {
  constructor(
    private readonly database: Database,
    private readonly store: DocumentStore,
    private readonly settings: Settings,
  ) {}

  async list(root: string, folder = root): Promise<{ documents: string[]; others: string[] }> {
    const found = { documents: [] as string[], others: [] as string[] };
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      if (HIDDEN.test(entry.name)) continue;
      const path = join(folder, entry.name);
      if (entry.isDirectory()) {
        const { documents, others } = await this.list(root, path);
        [found.documents, found.others] = [found.documents.concat(documents), found.others.concat(others)];
      } else {
        const isDocument =
          (entry.isFile() || entry.isSymbolicLink()) && DOCUMENT_EXTENSIONS.includes(extname(path).toLowerCase());
        found[isDocument ? 'documents' : 'others'].push(relative(root, path).split(sep).join('/'));
      }
    }
    return found;
  }

  /** A file that cannot be read fails alone, and what was stored of it stays. */
  async put(root: string, path: string, target: Target): Promise<IngestOutcome> {
    try {
      return await withScratch((scratch) => this.putCopy(root, path, target, join(scratch, 'document')));
    } catch (error) {
      if (!(error instanceof TercetError || (error instanceof Error && 'path' in error))) throw error;
      return { kind: 'failed', why: messageOf(error) };
    }
  }

  /** Deletes the documents under the prefix that are none of these files. Returns their keys. */
  async prune(paths: string[], { collection, prefix }: Target): Promise<string[]> {
    const kept = new Set(paths.map((path) => keyOf(prefix, path)));
    const stored = await this.database.query<{ id: string; key: string }>(WITH_PREFIX, [collection.id, prefix]);
    const gone = stored.filter(({ key }) => !kept.has(key));
    for (const { id } of gone) await this.store.delete(collection, [id]);
    return gone.map(({ key }) => key);
  }

  async countIndexing({ collection }: Target): Promise<number> {
    return (await this.database.query<{ count: number }>(INDEXING, [collection.id]))[0]!.count;
  }

  private async putCopy(
    root: string,
    path: string,
    { collection, prefix, url: base }: Target,
    file: string,
  ): Promise<IngestOutcome> {
    const { limits } = this.settings;
    if (!(await realpath(join(root, path))).startsWith(join(await realpath(root), sep)))
      return { kind: 'failed', why: 'It is a link to a file outside the folder.' };
    await spool(readWhenAsked(join(root, path)), file, limits, 'documentBytes');
    const key = keyOf(prefix, path);
    const url = base ? `${base.replace(/\/$/, '')}/${path.split('/').map(encodeURIComponent).join('/')}` : null;
    const fingerprint = createHash('sha256')
      .update(JSON.stringify(url))
      .update(await readFile(file))
      .digest('hex');
    const before = await this.store.find(collection, key);
    if (before?.fingerprint === fingerprint && !before.error) return { kind: 'unchanged' };

    const type = await documentTypeOf(file, { name: path });
    if (!type) return { kind: 'failed', why: 'The file is not what its name says.' };
    const { title = basename(path), pages } = await readDocument(type, { file, owner: collection, limits });
    const { error } = await this.store.put(collection, { ...checkLabels({ key, title, url }), pages, fingerprint });
    return error ? { kind: 'failed', why: error } : { kind: before ? 'updated' : 'added' };
  }
}

/** macOS stores an accent in a name apart from its letter. */
function keyOf(prefix: string, path: string): string {
  return prefix + path.normalize();
}

/** A stream that fails before anything reads it would end the process. */
async function* readWhenAsked(path: string): AsyncGenerator<Uint8Array> {
  yield* createReadStream(path);
}
