import { readFileSync } from 'node:fs';
import { randomUUID } from 'node:crypto';
import { createRequire } from 'node:module';
import { expect, it } from '@jest/globals';
import { call, useCompany } from './support/company.js';
import { button, see, useConsole } from './support/console.js';
import { needs, until } from './support/index.js';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

needs('chromium').describe('the admin’s pages', () => {
  const company = useCompany();
  const { staff, toCall } = company;
  const enter = useConsole(company);
  const rows = (page, count) => until(async () => (await page.locator('tbody tr').count()) === count);

  it('keep filters and pages in the address, and reach and name all that waits', async () => {
    const { alice, admin, tenant } = staff();
    const runs = await Promise.all(
      Array.from({ length: 33 }, () => alice.sendUntilPaused(toCall(call('refund', 100)))),
    );
    const page = await enter(admin, '#/runs');
    const waiting = page.getByRole('region', { name: 'Pending approvals' });

    await button(waiting, 'Show more').click();
    await until(async () => (await waiting.getByRole('link').count()) === runs.length);
    expect(await waiting.getByRole('listitem').last().innerText()).toMatch(new RegExp(`^refund: [^]*\\(${tenant}\\)`));

    await page.getByLabel('Before', { exact: true }).fill('2020-01-01');
    await page.getByText('No run matches.').waitFor();
    await page.getByLabel('Before', { exact: true }).fill('2999-01-01');
    await page.getByLabel('Status').selectOption('Awaiting approval');
    await rows(page, 30);
    await button(page, 'Show more').click();
    await rows(page, 33);

    await page.locator('tbody a').first().click();
    await page.goBack();
    await rows(page, 33);
    const shared = await enter(admin, new URL(page.url()).hash);
    await rows(shared, 33);
    expect([
      await shared.getByLabel('Status').inputValue(),
      await shared.getByLabel('Before', { exact: true }).inputValue(),
    ]).toEqual(['AWAITING_APPROVAL', '2999-01-01']);
  });

  it('ask before a cancel and record it, and leave room for the message beside a long user id', async () => {
    const { admin, person } = staff();
    const user = person([], { userId: randomUUID() });
    await user.sendUntilPaused(toCall(call('refund', 100)));
    const page = await enter(admin, '#/runs');
    for (const width of [1150, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      expect((await page.locator('tbody a').boundingBox()).width).toBeGreaterThan(150);
    }

    await page.locator('tbody a').click();
    // A no must leave the run, and so its button, for the click below.
    await page.evaluate(() => {
      const real = window.confirm.bind(window);
      window.confirm = () => {
        window.confirm = real;
        return false;
      };
    });
    await button(page, 'Cancel run').click();
    const [dialog] = await Promise.all([page.waitForEvent('dialog'), button(page, 'Cancel run').click()]);

    expect(dialog.message()).toContain(user.id);
    await page.getByRole('list', { name: 'Timeline' }).getByText(`by ${admin.id}`).waitFor();
  });

  it.each(['light', 'dark'])('pass axe’s checks in %s, as the others do', async (colorScheme) => {
    const { admin, alice } = staff();
    const done = await admin.waitForEnd(await admin.approve(await admin.sendUntilPaused(toCall(call('refund', 100)))));
    const { sessionId } = done;
    await admin.waitForEnd(await admin.regenerate(done));
    await admin.sendUntilEnd(toCall(call('refund', 60_000)), { sessionId });
    await admin.sendUntilPaused(toCall([call('read_mail')], [call('refund', 200), call('refund', 300)]), { sessionId });
    await alice.sendUntilEnd('Hello');
    const page = await enter(admin, '', { colorScheme });
    const faults = [];
    async function check() {
      await page.getByText('Loading…').first().waitFor({ state: 'detached' });
      await page.evaluate(AXE);
      const { violations } = await page.evaluate(() => axe.run());
      faults.push(
        ...violations.flatMap(({ id, nodes }) =>
          nodes.map(({ html }) => `${new URL(page.url()).hash} ${id}: ${html.slice(0, 200)}`),
        ),
      );
    }

    for (const path of [
      'chat',
      'approvals',
      'tasks',
      'documents',
      'memory',
      'runs',
      `runs/${done.id}`,
      'usage',
      `chat/${sessionId}`,
    ]) {
      await page.goto(`${company.server.url}/#/${path}`);
      await page.getByRole('heading', { level: 1 }).waitFor({ state: 'attached' });
      await check();
    }
    await see(page, 'Needs your approval');
    for (const name of ['Edit', 'Bad answer', 'Edit message']) await button(page, name).first().click();
    await check();
    await button(page, 'Sign out').click();
    await page.getByLabel('Token').waitFor();
    await check();

    expect(faults).toEqual([]);
  });
});
