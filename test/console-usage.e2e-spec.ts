import { readFile } from 'node:fs/promises';
import { expect, it } from '@jest/globals';
import { signIn, useBrowser } from './support/browser.js';
import { needs, useTercet } from './support/index.js';

needs('chromium').describe("the console's Usage page", () => {
  const tercet = useTercet({ config: 'test/fixtures/spend.config.mjs' });
  const open = useBrowser();

  it('shows spend by tenant and the audit log, as text, and exports both', async () => {
    const tenant = '<b>Acme</b>';
    const user = tercet.user({ claims: { tenant } });
    tercet.model.when('Hello', () => ({ text: 'Hi.', usage: { inputTokens: 1200, outputTokens: 34 } }));
    await user.deleteSession((await user.sendUntilEnd('Hello')).sessionId);
    const page = await open(tercet.server.url);
    await signIn(page, tercet.user({ admin: true }).token);

    await page.getByRole('link', { name: 'Usage' }).click();
    await page.getByRole('combobox', { name: 'By' }).selectOption('Tenant');

    await page.getByRole('row', { name: `${tenant} 1 1,200 34` }).waitFor();
    await page.getByRole('img', { name: 'Tokens by day, at most 1,234' }).waitFor();
    await page.getByRole('table', { name: 'Audit log' }).getByText('session deleted').waitFor();
    for (const name of ['Export usage', 'Export the audit log']) {
      const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name }).click()]);
      expect(await readFile(await download.path(), 'utf8')).toContain(`${tenant},${user.id}`);
    }
  });
});
