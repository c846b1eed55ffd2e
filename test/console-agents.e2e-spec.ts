import { expect, it } from '@jest/globals';
import { signIn, useBrowser } from './support/browser.js';
import { needs, useTercet } from './support/index.js';

needs('chromium').describe('the console, with several agents', () => {
  const tercet = useTercet({ config: 'test/fixtures/agents.config.mjs' });
  const open = useBrowser();

  it("chooses one, asks its child's question, and shows the child in the chat and the timeline", async () => {
    tercet.model.when('money back', {
      calls: [{ name: 'ask_finance', args: { task: 'Refund and hold 7' } }],
      answer: 'It is refunded.',
    });
    tercet.model.when('and hold 7', { calls: [{ name: 'refund', args: { id: '7' } }, { name: 'hold' }] });
    const page = await open(tercet.server.url);
    await signIn(page, tercet.user({ admin: true, claims: { roles: ['finance'] } }).token);
    const picker = page.getByRole('combobox', { name: 'Agent' });

    await picker.selectOption('support');
    await page.getByRole('textbox', { name: 'Message' }).fill('I want my money back');
    await page.keyboard.press('Enter');
    const question = page.getByRole('group', { name: 'Approval' });
    await question.getByText('refund', { exact: true }).waitFor();
    await page.reload();
    await question.getByRole('button', { name: 'Approve', exact: true }).click();
    await page.getByText('It is refunded.').waitFor();
    expect(await picker.inputValue()).toBe('support');

    const child = page.getByRole('group', { name: 'ask_finance' });
    await child.getByRole('button', { name: 'Release' }).click();
    await child.getByText('released').waitFor();

    await page.getByRole('link', { name: 'Timeline' }).click();
    const nested = page
      .getByRole('list', { name: 'Timeline', exact: true })
      .getByRole('list', { name: 'Timeline of finance' });
    await nested.getByText('refund', { exact: true }).waitFor();
    await page.getByRole('link', { name: 'Run of finance' }).click();
    await page.getByRole('heading', { name: 'Refund and hold 7' }).waitFor();
    expect(await page.getByRole('link', { name: 'support' }).count()).toBe(1);
  });
});
