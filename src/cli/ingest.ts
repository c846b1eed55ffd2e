import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { withModule } from '../app/stored/index.js';
import { collectionOf, FolderIngest, KnowledgeModule } from '../knowledge/index.js';
import { ConfigError, importConfigFile, loadDotEnv } from '../platform/config/index.js';
import { stopSignal } from './stop-signal.js';

export interface IngestOptions {
  tenant?: string;
  user?: string;
  prefix: string;
  url?: string;
  prune?: boolean;
}

const POLL_MS = 200;
const REPORT_MS = 5000;

/** A file's name may hold a terminal's escape codes. */
const say = (line: string) => console.log(line.replace(/\p{Cc}/gu, '?'));

export async function ingest(folder: string, options: IngestOptions): Promise<void> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new ConfigError([`${folder} is not a folder.`]);
  // An unset variable in a script must not hand one tenant's documents to all.
  if (options.tenant === '' || options.user === '') throw new ConfigError(['--tenant and --user cannot be empty.']);
  const stop = stopSignal();
  loadDotEnv();
  await withModule(KnowledgeModule, await importConfigFile(process.env), process.env, (app) =>
    ingestWith(app.get(FolderIngest), folder, options, stop),
  );
}

async function ingestWith(
  files: FolderIngest,
  folder: string,
  options: IngestOptions,
  stop: AbortSignal,
): Promise<void> {
  const { tenant = '', user = '', prefix, url, prune } = options;
  const collection = collectionOf({ tenantId: tenant, userId: user }, user ? 'USER' : tenant ? 'TENANT' : 'EVERYONE');
  const target = { collection, prefix, url };
  const { documents, others } = await files.list(folder);
  if (documents.length === 0)
    throw new ConfigError([`${folder} has no PDF, DOCX, XLSX, PPTX, CSV, HTML, Markdown or text file.`]);
  say(
    `${documents.length} documents for ${user ? `the user ${user}` : tenant ? `the tenant ${tenant}` : 'every user of every tenant'}.`,
  );
  if (others.length > 0) say(`${others.length} files of other types are left out, such as ${others[0]}.`);

  const counts = { added: 0, updated: 0, unchanged: 0, deleted: 0, failed: 0 };
  for (const [index, path] of documents.sort().entries()) {
    if (stop.aborted) break;
    const outcome = await files.put(folder, path, target);
    counts[outcome.kind]++;
    say(`[${index + 1}/${documents.length}] ${outcome.kind} ${path}${'why' in outcome ? `: ${outcome.why}` : ''}`);
  }
  for (const key of prune && !stop.aborted ? await files.prune(documents, target) : []) {
    counts.deleted++;
    say(`deleted ${key}`);
  }
  for (
    let waitedMs = POLL_MS, left;
    !stop.aborted && (left = await files.countIndexing(target)) > 0;
    waitedMs += POLL_MS
  ) {
    if (waitedMs % REPORT_MS === 0) say(`Indexing: ${left} documents to go.`);
    await sleep(POLL_MS);
  }
  say(
    `${Object.entries(counts)
      .map(([kind, count]) => `${count} ${kind}`)
      .join(', ')}.`,
  );
  if (stop.aborted) say('Stopped early. Run it again to go on.');
  if (counts.failed > 0 || stop.aborted) process.exitCode = 1;
}
