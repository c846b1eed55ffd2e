import { expect, it } from '@jest/globals';
import { signIn, useBrowser } from './support/browser.js';
import { call, inboxOf, standingOf, useCompany } from './support/company.js';
import { needs } from './support/index.js';

needs('chromium').describe('approvals in the console', () => {
  const company = useCompany();
  const { staff, toCall, effectsOf } = company;
  const open = useBrowser();

  async function pageOf(user, hash = '', options = {}) {
    const page = await open(`${company.server.url}/${hash}`, options);
    await signIn(page, user.token);
    return page;
  }
  const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

  it('lets a manager edit and approve from a link on a phone, and the requester sees the outcome arrive', async () => {
    const { alice, maria, mark } = staff();
    const asked = call('refund', 60_000, { key: '<b>order</b>' });
    const run = await alice.sendUntilEnd(toCall([call('read_mail')], [asked]));
    const [{ id }] = await inboxOf(maria);
    const chat = await pageOf(alice, `#/chat/${run.sessionId}`);
    await chat.getByRole('button', { name: 'Withdraw' }).waitFor();
    const inbox = await pageOf(mark);
    await inbox.getByRole('link', { name: 'Approvals 1' }).click();
    await inbox.getByRole('link', { name: 'Refund 60000 on <b>order</b>.' }).click();

    const phone = await pageOf(maria, `#/approvals/${id}`, { viewport: { width: 360, height: 640 }, hasTouch: true });
    await phone.getByText('outsiders may have written, from read_mail').waitFor();
    await press(phone, 'Edit');
    expect(await phone.getByRole('textbox').count()).toBe(1);
    await phone.getByLabel('cents').fill('55000');
    expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await press(phone, 'Approve with changes');

    for (const page of [phone, inbox]) await page.getByText(`Approved by ${maria.id}.`).waitFor();
    await chat.getByRole('group', { name: 'refund' }).getByText('Succeeded').waitFor();
    await chat.getByText(`The request for refund was approved by ${maria.id}`).first().waitFor();
    expect(effectsOf(asked)).toHaveLength(1);
  });

  it('grants a standing approval with its limits, shows what is used, and revokes it', async () => {
    const { alice } = staff();
    const run = await alice.sendUntilPaused(toCall(call('refund', 100)));
    const page = await pageOf(alice, `#/chat/${run.sessionId}`);

    await press(page, 'Always allow…');
    await page.getByLabel('Most calls').fill('3');
    await page.getByLabel('Total amount').fill('900');
    await press(page, 'Approve and allow');
    await alice.waitForEnd(run);
    await alice.sendUntilEnd(toCall(call('refund', 250)));

    await page.getByRole('link', { name: 'Approvals' }).click();
    await page.getByText('Calls: 1 of 3 · Amount: 250 of 900').waitFor();
    await press(page, 'Revoke');
    await page.getByText('You are asked each time.').waitFor();
    expect(await standingOf(alice)).toEqual([]);
  });

  it('lets an admin settle an unknown outcome', async () => {
    const { alice, admin } = staff();
    const asked = call('note');
    company.outside().on(asked.args.key, () => 'reset');
    const run = await alice.sendUntilEnd(toCall(asked));
    const page = await pageOf(admin, '#/runs');

    await page.getByRole('region', { name: 'Unknown outcomes' }).getByRole('link', { name: 'note' }).click();
    await page.getByLabel('Note for the user').fill('Seen in the log.');
    await press(page, 'It happened');

    await page.getByRole('region', { name: 'Settle note' }).waitFor({ state: 'detached' });
    expect((await alice.run(run)).toolCalls).toMatchObject([
      { status: 'SUCCEEDED', card: { text: expect.stringContaining('Seen in the log.') } },
    ]);
  });
});
