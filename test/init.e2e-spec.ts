// The tutorial, which test/manual.e2e-spec.ts follows, runs what it writes.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { runCli, tempDir } from './support/index.js';

it.each(['tercet.config.mjs', 'tercet.config.ts', 'agent/save-note.yaml', 'agent'])(
  'writes nothing into a folder that has %s',
  async (name) => {
    const cwd = tempDir({ [name]: 'mine' });
    const before = readdirSync(cwd, { recursive: true });

    const { code, stderr } = await runCli(['init'], { cwd });

    expect({ code, stderr }).toEqual({
      code: 1,
      stderr: expect.stringContaining(`already has ${name}, so nothing was written`),
    });
    expect([readdirSync(cwd, { recursive: true }), readFileSync(join(cwd, name), 'utf8')]).toEqual([before, 'mine']);
  },
);

it('writes beside what a folder named agent already holds', async () => {
  const cwd = tempDir({ 'agent/mine.ts': '' });

  expect((await runCli(['init'], { cwd })).code).toBe(0);
  expect(readdirSync(join(cwd, 'agent'))).toEqual(['mine.ts', 'save-note.test.mjs', 'save-note.ts', 'save-note.yaml']);
});
