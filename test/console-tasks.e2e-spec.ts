import { expect, it } from '@jest/globals';
import { signIn, useBrowser } from './support/browser.js';
import { call, useCompany } from './support/company.js';
import { needs } from './support/index.js';
import { createSchedule, schedulesOf } from './support/schedules.js';

needs('chromium').describe('tasks in the console', () => {
  const company = useCompany();
  const open = useBrowser();
  const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

  it('shows progress after a reload, cancels a task, marks its chat, and pauses and deletes a schedule', async () => {
    const { alice } = company.staff();
    const asked = call('export', 1, { key: 'slow-export' });
    company.outside().holdFirst(asked.args.key);
    const run = await alice.sendUntilEnd(company.toCall(asked));
    await createSchedule(alice, { text: '<i>Weekly</i>', cron: '0 9 * * MON' });
    const page = await open(`${company.server.url}/#/chat/${run.sessionId}`);
    await signIn(page, alice.token);
    await page.getByText('Row 5000').waitFor();
    expect(await page.getByRole('progressbar').getAttribute('value')).toBe('0.5');

    await page.getByRole('link', { name: 'Tasks' }).click();
    await press(page, 'Pause');
    await page.getByRole('region', { name: '<i>Weekly</i>' }).getByText('Paused').waitFor();
    await press(page, 'Delete');
    await page.getByText('Nothing is scheduled.').waitFor();
    await press(page, 'Cancel');

    await page.getByRole('link', { name: 'Has news' }).click();
    await page.getByText('It was withdrawn.').first().waitFor();
    await page.getByRole('link', { name: 'Tasks' }).click();
    await page.getByRole('img', { name: 'Has news' }).waitFor({ state: 'detached' });
    expect(await schedulesOf(alice)).toEqual([]);
  });
});
