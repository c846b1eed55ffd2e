import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile, cp, mkdir, mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const CACHE = 'node_modules/.cache/tercet-web';
const KEPT_MS = 24 * 60 * 60 * 1000;

/**
 * Puts the console and the playground in a folder. They are bundled only when their sources have changed.
 * @param {string} target
 */
export async function buildWeb(target) {
  const bundled = join(CACHE, await hashOfSources());
  if (!existsSync(bundled)) {
    await mkdir(CACHE, { recursive: true });
    await forgetOldBundles();
    const partial = await mkdtemp(`${bundled}-`);
    await bundle(partial);
    // It fails if another build got there first, with the same files.
    await rename(partial, bundled).catch(() => rm(partial, { recursive: true }));
  }
  await mkdir(target, { recursive: true });
  await cp(bundled, target, { recursive: true });
}

async function hashOfSources() {
  const files = ['package-lock.json', 'scripts/build-web.mjs'];
  for (const folder of ['web', 'src/client']) {
    const names = await readdir(folder, { recursive: true });
    files.push(...names.filter((name) => /\.(tsx?|css|svg|json)$/.test(name)).map((name) => join(folder, name)));
  }
  const hash = createHash('sha256');
  for (const file of files.sort()) hash.update(file).update(await readFile(file));
  return hash.digest('hex').slice(0, 16);
}

async function forgetOldBundles() {
  for (const name of await readdir(CACHE)) {
    const { mtimeMs } = await stat(join(CACHE, name)).catch(() => ({ mtimeMs: Infinity }));
    if (mtimeMs < Date.now() - KEPT_MS) await rm(join(CACHE, name), { recursive: true, force: true });
  }
}

/** @param {string} outdir */
async function bundle(outdir) {
  const { build } = await import('esbuild');
  const { metafile } = await build({
    entryPoints: { console: 'web/console/main.tsx', playground: 'web/playground/main.tsx' },
    outdir,
    bundle: true,
    minify: true,
    format: 'esm',
    target: ['chrome112', 'firefox117', 'safari17'],
    legalComments: 'none',
    metafile: true,
  });
  await copyFile('web/kit/icon.svg', join(outdir, 'icon.svg'));
  await writeFile(join(outdir, 'licenses.txt'), await licensesOf(Object.keys(metafile.inputs)));
}

/**
 * The bundles hold other people's code, whose licenses ask that their notices go with it.
 * @param {string[]} inputs
 */
async function licensesOf(inputs) {
  const packages = new Set(inputs.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const notices = [...packages].sort().map(async (folder) => {
    const { name, version, license } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));
    const file = (await readdir(folder)).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? await readFile(join(folder, file), 'utf8') : ''}`;
  });
  return (await Promise.all(notices)).join(`\n${'-'.repeat(80)}\n`);
}
