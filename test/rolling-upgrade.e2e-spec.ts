import { execFileSync, spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { atFileEnd, createDatabase, repoRoot, startServer, tempDir, useTercet } from './support/index.js';
import { checkInvariants } from './support/invariants.js';

const RELEASE_1_0_0 = 'd6dd1a2';
const LUNCH = {
  calls: [
    { name: 'create_calendar_event', args: { title: 'Lunch', start: `${new Date().getFullYear() + 1}-01-14T12:00` } },
  ],
};

const hasHistory = spawnSync('git', ['cat-file', '-e', RELEASE_1_0_0], { cwd: repoRoot }).status === 0;

function build(commit: string): string {
  const folder = tempDir();
  const input = execFileSync('git', ['archive', commit], { cwd: repoRoot, maxBuffer: Infinity });
  execFileSync('tar', ['x'], { cwd: folder, input });
  symlinkSync(join(repoRoot, 'node_modules'), join(folder, 'node_modules'));
  execFileSync(process.execPath, ['scripts/build.mjs'], { cwd: folder, stdio: 'ignore' });
  return join(folder, 'dist');
}

(hasHistory || process.env.CI ? it : it.skip)(
  'takes over from a 1.0.0 that goes on running (needs the git history)',
  async () => {
    const dist = build(RELEASE_1_0_0);
    // Today's refuses the schemas that 1.0.0 sends, as some providers do.
    const model = await (await import(join(dist, 'testing/scripted-model.js'))).ScriptedModel.start();
    atFileEnd(() => model.stop());
    model.when('Lunch', LUNCH);
    const database = await createDatabase();
    const shared = { model, databaseUrl: database.url, cwd: tempDir() };
    const old = await startServer({ ...shared, cli: join(dist, 'cli.js') });
    const before = old.user();
    const paused = await Promise.all([1, 2, 3].map(() => before.sendUntilPaused('Lunch')));

    const api = await startServer({ ...shared, role: 'api' });
    const after = before.on(api);
    // The old process is the only worker, and works on what either release accepted or decided.
    await before.waitForEnd(await before.approve(paused[0]));
    await after.waitForEnd(await after.approve(paused[1]));
    await before.waitForEnd(await before.approve(await after.sendUntilPaused('Lunch')));
    const lastOfOld = await before.sendUntilPaused('Lunch');

    await startServer({ ...shared, role: 'worker' });
    await old.stop();
    for (const run of [paused[2], lastOfOld]) await after.waitForEnd(await after.approve(run));

    expect(await after.calendar()).toHaveLength(5);
    expect(old.logs.filter(({ level }) => level === 'error')).toEqual([]);
    await checkInvariants(database);
  },
  180_000,
);

describe('when a later release adds columns under a running server', () => {
  const tercet = useTercet();

  it('goes on as before', async () => {
    tercet.model.when('Lunch', LUNCH);
    const user = tercet.user();
    async function everything() {
      const run = await user.waitForEnd(await user.approve(await user.sendUntilPaused('Lunch')));
      await user.cancel(await user.sendUntilPaused('Lunch', { sessionId: run.sessionId }));
      await user.press(run.toolCalls[0], 'undo');
      await user.session(run.sessionId);
      return run.status;
    }
    await everything();

    for (const { tablename } of await tercet.sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'tercet'`)) {
      await tercet.sql(`ALTER TABLE tercet.${tablename} ADD COLUMN later integer NOT NULL DEFAULT 0`);
    }

    expect(await everything()).toBe('COMPLETED');
    expect(tercet.server.logs.filter(({ level }) => level !== 'info')).toEqual([]);
  });
});
