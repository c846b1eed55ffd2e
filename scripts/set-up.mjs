// Installs and builds whatever is missing or out of date. It runs before anything is installed, so it needs only Node.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const BUILD_INPUTS = ['src', 'migrations', 'web', 'scripts', '.swcrc', 'package-lock.json'];
const BUILD_STAMP = 'dist/.built-from';

requireSupportedNode();
if (!isInstalled()) install();

const sources = hashOf(BUILD_INPUTS);
if (process.argv.includes('--rebuild') || !existsSync(BUILD_STAMP) || readFileSync(BUILD_STAMP, 'utf8') !== sources) {
  await import('./build.mjs');
  writeFileSync(BUILD_STAMP, sources);
}

function requireSupportedNode() {
  const oldest = JSON.parse(readFileSync('package.json', 'utf8')).engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(oldest, 'en', { numeric: true }) >= 0) return;
  console.error(`Tercet needs Node ${oldest} or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

function isInstalled() {
  // A link leads to another checkout's packages, which `npm ci` would delete.
  if (lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink()) return true;
  // npm writes its own account of node_modules last, so an install that was interrupted has none.
  if (!existsSync('node_modules/.package-lock.json')) return false;
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
  );
}

/**
 * @param {string} lockFile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockFile) {
  return JSON.parse(readFileSync(lockFile, 'utf8')).packages;
}

function install() {
  console.error('Installing the dependencies…');
  // None of them needs its install script, and our own `prepare` is for packing.
  const command = 'npm ci --include=dev --ignore-scripts --loglevel=error';
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

/** @param {string[]} roots */
function hashOf(roots) {
  const hash = createHash('sha256');
  for (const root of roots.filter((path) => existsSync(path))) {
    const names = statSync(root).isDirectory() ? readdirSync(root, { recursive: true, encoding: 'utf8' }) : [''];
    for (const path of names.sort().map((name) => join(root, name))) {
      if (statSync(path, { throwIfNoEntry: false })?.isFile()) hash.update(`${path}\0`).update(readFileSync(path));
    }
  }
  return hash.digest('hex');
}
