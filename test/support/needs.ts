import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, it } from '@jest/globals';

export function findProgram(name: string): string | undefined {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}

/**
 * `needs('ffmpeg').it(…)` or `.describe(…)`. Where a program is not on PATH, or a `TEST_…` variable is not set, the
 * tests are skipped, with its name in their title; in CI they fail.
 */
export function needs(...names: string[]) {
  const isThere = (name: string) => (name.startsWith('TEST_') ? process.env[name] : findProgram(name));
  return unlessMissing(names.filter((name) => !isThere(name)).join(', '));
}

export function unlessMissing(missing: string) {
  if (!missing) return { it, describe };
  const standIn = (title: string, ..._rest: unknown[]) =>
    (process.env.CI ? it : it.skip)(`${title} (needs ${missing})`, () => {
      throw new Error(`Not found: ${missing}`);
    });
  return { it: standIn, describe: standIn };
}
