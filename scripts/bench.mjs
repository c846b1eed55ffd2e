// Runs one of the benchmark's programs on Node 24, whichever Node this is, after installing the packages that only the benchmark needs.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

const OLDEST = 24;

const node = findNode();
const env = { ...process.env, PATH: `${dirname(node)}${delimiter}${process.env.PATH}` };
if (!isInstalled()) {
  console.error("Installing the benchmark's packages…");
  const command = 'npm ci --include=dev --ignore-scripts --loglevel=error';
  const { status } = spawnSync(command, { cwd: 'bench', env, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

const bench = spawn(node, process.argv.slice(2), { stdio: 'inherit' });
for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM'])) process.on(signal, () => bench.kill(signal));
bench.on('exit', (code) => process.exit(code ?? 1));

function findNode() {
  const { BENCH_NODE, PATH = '' } = process.env;
  const onPath = PATH.split(delimiter).map((folder) => join(folder, 'node'));
  const found = (BENCH_NODE ? [BENCH_NODE] : [process.execPath, ...onPath]).find(isNewEnough);
  if (found) return found;
  console.error(
    BENCH_NODE
      ? `BENCH_NODE must be the path of Node ${OLDEST} or later, which ${BENCH_NODE} is not.`
      : `The benchmark needs Node ${OLDEST} or later. Put one on PATH, or set BENCH_NODE to its path.`,
  );
  process.exit(1);
}

/** @param {string} path */
function isNewEnough(path) {
  const { stdout } = spawnSync(path, ['--version'], { encoding: 'utf8' });
  return Number(/^v(\d+)/.exec(stdout ?? '')?.[1]) >= OLDEST;
}

function isInstalled() {
  const installed = packagesIn('bench/node_modules/.package-lock.json');
  return Object.entries(packagesIn('bench/package-lock.json')).every(
    ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
  );
}

/**
 * @param {string} lockFile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockFile) {
  return existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, 'utf8')).packages : {};
}
