import { execFile } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from '@jest/globals';
import { cleanEnv, repoRoot, tempDir } from './support/index.js';

async function node(...args) {
  const run = promisify(execFile)(process.execPath, args, { cwd: repoRoot, env: cleanEnv(), timeout: 55_000 });
  return (await run.catch((error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)))).stdout;
}

it('passes the tests of the example that calls an HTTP API as the user', async () => {
  expect(await node('--test-reporter=tap', 'examples/http-tool/send-invoice.test.mjs')).toContain('# pass 3\n');
});

it('passes the tests of the example with a Nest module', async () => {
  const project = tempDir({ 'package.json': '{ "type": "module" }' });
  symlinkSync(join(repoRoot, 'node_modules'), join(project, 'node_modules'));
  mkdirSync(join(project, 'dist/node_modules'), { recursive: true });
  symlinkSync(repoRoot, join(project, 'dist/node_modules/tercet'));
  await node('node_modules/.bin/swc', 'examples/nest-module/src', '-d', join(project, 'dist'));

  const built = join(project, 'dist/examples/nest-module/src');
  expect(await node('--test-reporter=tap', join(built, 'place-order.test.js'))).toContain('# pass 2\n');
});

it('tells a tool that can act twice, or not at all, from one that cannot', async () => {
  const reports = JSON.parse(await node('test/fixtures/check-faulty-tools.mjs'));

  expect(reports.through_repository.problems[0]).toMatch(/after-tool 1.*2 times.*injected repository/);
  expect(reports.not_really_idempotent.problems[0]).toMatch(/2 times.*idempotencyKey/);
  expect(reports.does_nothing).toMatchObject({ ok: false, problems: [expect.stringContaining('0 times')] });
  expect(reports.honest).toMatchObject({ ok: true, problems: [] });
  expect(reports.honest.trials).toContainEqual({
    interruptedAt: 'after-tool 1',
    status: 'OUTCOME_UNKNOWN',
    effects: 1,
  });
  expect(reports.requestsToRealModel).toBe(0);
});
