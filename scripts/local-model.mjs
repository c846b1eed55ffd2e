// Serves a small open model with Ollama, under the name `local`, until it is stopped. The first start downloads the
// model from Hugging Face and converts it.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream, openSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';

const SIZES = ['135M', '360M', '1.7B'];
const FILES = [
  'config.json',
  'tokenizer.json',
  'tokenizer_config.json',
  'special_tokens_map.json',
  'model.safetensors',
];
const USAGE = `Usage: npm run local-model -- [--size ${SIZES.join('|')}] [--port 11434] [--dir .tercet/models]`;

const { size, port, dir } = readOptions();
const folder = resolve(dir, size);
const log = join(folder, `ollama-${port}.log`);
const env = {
  // A slot for each stage, so that none evicts the prefix that another has cached.
  OLLAMA_NUM_PARALLEL: '3',
  OLLAMA_MULTIUSER_CACHE: '1',
  // The older engine crashes when it copies a prefix from one slot to another.
  OLLAMA_NEW_ENGINE: '1',
  OLLAMA_KEEP_ALIVE: '-1',
  ...process.env,
  OLLAMA_HOST: `127.0.0.1:${port}`,
  OLLAMA_MODELS: join(folder, 'store'),
  OLLAMA_NO_CLOUD: '1',
};

if (ollama('--version').error) fail('Ollama is not on PATH. Install it from ollama.com, or from conda-forge.');
if (ollama('list').status === 0) fail(`An Ollama is already listening on port ${port}. Choose another with --port.`);

await mkdir(folder, { recursive: true });
const server = spawn('ollama', ['serve'], { env, stdio: ['ignore', 'ignore', openSync(log, 'w')] });
process.on('exit', () => server.kill());
for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM'])) process.on(signal, () => process.exit());
void once(server, 'exit').then(() => fail(`Ollama has stopped. See ${log}.`));

while (ollama('list').status !== 0) await sleep(200);
if (ollama('show', 'local').status !== 0) await createModel();
console.log(`ready: OPENAI_BASE_URL=http://127.0.0.1:${port}/v1 TERCET_MODEL=local`);

function readOptions() {
  try {
    const { values } = parseArgs({
      options: {
        size: { type: 'string', default: '1.7B' },
        port: { type: 'string', default: '11434' },
        dir: { type: 'string', default: '.tercet/models' },
      },
    });
    return SIZES.includes(values.size) && /^\d+$/.test(values.port) ? values : fail(USAGE);
  } catch {
    return fail(USAGE);
  }
}

async function createModel() {
  const repository = `HuggingFaceTB/SmolLM2-${size}-Instruct`;
  const weights = join(folder, 'weights');
  console.error(`Downloading ${repository}…`);
  await mkdir(weights, { recursive: true });
  for (const file of FILES) {
    const url = `https://huggingface.co/${repository}/resolve/main/${file}`;
    const response = await fetch(url).catch((/** @type {Error & { cause?: Error }} */ error) =>
      fail(`${url}: ${(error.cause ?? error).message}`),
    );
    if (!response.ok || !response.body) fail(`${url} answered ${response.status}.`);
    await pipeline(response.body, createWriteStream(join(weights, file)));
  }

  console.error('Converting it…');
  const modelfile = join(folder, 'Modelfile');
  await writeFile(
    modelfile,
    `FROM ./weights\n${await readFile(new URL('smollm2.Modelfile', import.meta.url), 'utf8')}`,
  );
  const { status, stderr } = ollama('create', 'local', '--quantize', 'q8_0', '--file', modelfile);
  if (status !== 0) fail(`Ollama could not convert the model: ${stderr.trim().split('\n').at(-1)}`);
  await rm(weights, { recursive: true });
}

/** @param {string[]} args */
function ollama(...args) {
  return spawnSync('ollama', args, { env, encoding: 'utf8', maxBuffer: Infinity });
}

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(message);
  process.exit(1);
}
