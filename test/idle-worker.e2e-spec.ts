import { expect, it } from '@jest/globals';
import { call, useCompany } from './support/company.js';
import { copyRows } from './support/copy-rows.js';
import { until } from './support/index.js';
import { createSchedule } from './support/schedules.js';

const COPIES = 25_000;

const company = useCompany();

const READ = `
  SELECT sum(seq_tup_read + coalesce(idx_tup_fetch, 0))::integer AS rows,
    (sum(seq_scan + idx_scan) FILTER (WHERE relname = 'schedule'))::integer AS polls
  FROM pg_stat_user_tables WHERE schemaname = 'tercet' AND relname IN ('run', 'session', 'schedule', 'approval', 'callback', 'tool_call')`;

it('reads no rows for 100,000 tasks and schedules that wait', async () => {
  const { alice } = company.staff();
  const { sessionId, toolCalls } = await alice.sendUntilEnd(company.toCall(call('render')));
  await alice.waitForStatus({ id: toolCalls[0].card.data.taskId }, 'AWAITING_CALLBACK');
  await alice.sendUntilEnd(company.toCall(call('refund', 60_000)), { sessionId });
  await createSchedule(alice, { text: 'Report', cron: '0 9 1 7 *', sessionId });
  await createSchedule(alice, { text: 'Once', at: '2099-01-01T00:00:00Z', sessionId });
  await company.server.stop();
  await copyRows(company.sql, ['session', 'run', 'approval', 'callback', 'schedule'], COPIES);
  await company.sql('SELECT pg_stat_force_next_flush()');

  await company.server.start();
  const read = async () => (await company.sql(READ))[0];
  const first = await read();
  const before = await until(async () => (await read()).polls > first.polls + 1 && read());
  const after = await until(async () => (await read()).polls > before.polls + 5 && read());

  // The planner looks at the ends of an index. One scan would read 25,000 at the least.
  expect(after.rows - before.rows).toBeLessThan(1000);
  await company.server.stop();
  await company.sql('TRUNCATE tercet.session CASCADE');
}, 240_000);
