import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from '@jest/globals';
import { z } from 'zod';
import { copyRows } from '../test/support/copy-rows.js';
import { Fleet, startOwnPostgres } from '../test/support/fleet/index.js';
import { until } from '../test/support/index.js';
import { createSchedule } from '../test/support/schedules.js';

const { CHAOS_SCHEDULES: count } = z
  .object({ CHAOS_SCHEDULES: z.coerce.number().int().min(100).max(100_000).default(10_000) })
  .parse(process.env);
const KILLS = 6;
const timeoutMs = 180_000 + count * 100;

const PROGRESS = `SELECT count(*)::integer AS fired, count("finishedAt")::integer AS ended FROM tercet.run`;
const TALLY = `
  SELECT count(*) FILTER (WHERE turns = 0)::integer AS missed, count(*) FILTER (WHERE turns > 1)::integer AS repeated,
    count(*) FILTER (WHERE "nextAt" < now())::integer AS "stillDue",
    (SELECT count(*)::integer FROM tercet.run WHERE status <> 'COMPLETED') AS "notCompleted"
  FROM tercet.schedule JOIN tercet.session ON session.id = "sessionId"`;

it(
  `fires each of ${count} schedules that are due in the same minute once, through ${KILLS} kills`,
  async () => {
    const fleet = await new Fleet('Postgres', { TERCET_LEASE_MS: '5000', TERCET_CONCURRENCY: '20' }).open(
      await startOwnPostgres(),
    );
    const api = await fleet.start('api');
    await createSchedule(api.user(), { text: 'Report', cron: '0 9 1 7 *', timeZone: 'Europe/Berlin' });
    await copyRows(fleet.sql, ['session', 'schedule'], count - 1);
    const workers = await Promise.all([1, 2, 3].map(() => fleet.start('worker')));
    const progress = async () => (await fleet.sql<{ fired: number; ended: number }>(PROGRESS))[0]!;

    const began = Date.now();
    await fleet.sql(`UPDATE tercet.schedule SET "nextAt" = date_trunc('minute', now()), "dueAt" = now()`);
    let killsWhileFiring = 0;
    for (let kill = 0; kill < KILLS; kill++) {
      const worker = workers[kill % workers.length]!;
      await until(async () => (await progress()).fired > (kill * count) / KILLS, { timeoutMs });
      await worker.kill();
      if ((await progress()).fired < count) killsWhileFiring += 1;
      await worker.start();
    }
    const secondsUntil = async (field: 'fired' | 'ended') => {
      while ((await progress())[field] < count) await sleep(500);
      return Math.round((Date.now() - began) / 1000);
    };
    const seconds = { secondsToFire: await secondsUntil('fired'), secondsToEnd: await secondsUntil('ended') };

    const [broken] = await fleet.sql<Record<string, number>>(TALLY);
    const figures = Object.entries({ schedules: count, killsWhileFiring, ...seconds, ...broken });
    process.stdout.write(figures.map(([name, value]) => `${name.padEnd(22)}${value}\n`).join(''));
    expect(broken).toEqual({ missed: 0, repeated: 0, stillDue: 0, notCompleted: 0 });
    expect(killsWhileFiring).toBeGreaterThan(0);
    await fleet.killAll();
  },
  timeoutMs,
);
