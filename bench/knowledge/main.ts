import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { MEASURES } from './measures.ts';

interface Options {
  measures: (keyof typeof MEASURES)[];
  embeddingsUrl?: string;
  embeddingsModel: string;
  passages: number;
}

const NAMES = Object.keys(MEASURES);

const program = new Command('npm run bench:knowledge --')
  .description('Measures the search of documents, through the public API of a server on its private Postgres.')
  .argument('<folder>', "one with XQuAD's xquad.en.json and xquad.zh.json")
  .addOption(new Option('--measures <names...>').choices(NAMES).default(NAMES))
  .option('--embeddings-url <url>', 'also measure fused search; the first Postgres on PATH must have pgvector')
  .option('--embeddings-model <name>', 'the model at that address', 'all-minilm')
  .option('--passages <n>', 'for scale', Number, 100_000)
  .parse();
const { measures, embeddingsUrl: baseUrl, embeddingsModel: model, passages } = program.opts<Options>();

for (const name of measures) {
  const folder = mkdtempSync(join(tmpdir(), 'tercet-bench-'));
  // Under root, Postgres runs as another user.
  chmodSync(folder, 0o755);
  const setting = {
    data: resolve(program.args[0]!),
    folder,
    passages,
    embeddings: baseUrl ? { model, baseUrl } : undefined,
  };
  await MEASURES[name](setting).finally(() => rmSync(folder, { recursive: true, force: true }));
}
