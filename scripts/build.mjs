import { transformFile } from '@swc/core';
import { copyFile, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { buildWeb } from './build-web.mjs';

/**
 * @param {string} from
 * @param {string} to
 */
async function compile(from, to) {
  const files = await readdir(from, { recursive: true });
  const sources = files.filter((file) => /\.(ts|graphql)$/.test(file) && !/\.(spec|d)\.ts$/.test(file));
  await Promise.all(
    sources.map(async (file) => {
      const target = join(to, file.replace(/\.ts$/, '.js'));
      await mkdir(dirname(target), { recursive: true });
      if (!file.endsWith('.ts')) return copyFile(join(from, file), target);
      await writeFile(target, (await transformFile(join(from, file), { sourceMaps: false })).code);
    }),
  );
}

await rm('dist', { recursive: true, force: true });
await Promise.all([compile('src', 'dist'), compile('migrations', 'dist/migrations'), buildWeb('dist/web/public')]);
