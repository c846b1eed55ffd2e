import { expect, it } from '@jest/globals';
import { signIn, useBrowser } from './support/browser.js';
import { needs, useTercet } from './support/index.js';
import { knowledgeConfig, sample } from './support/knowledge.js';

needs('chromium').describe('documents and memory in the console', () => {
  const tercet = useTercet({ config: knowledgeConfig() });
  const open = useBrowser();
  const file = (name) => ({ name, mimeType: 'application/octet-stream', buffer: sample(name) });

  it('uploads and lists documents, opens a source at its passage, searches chats and shows memories', async () => {
    const user = tercet.user();
    tercet.model.when('I like trains', { calls: [{ name: 'remember', args: { fact: 'Likes <b>trains</b>.' } }] });
    tercet.model.when('Hotel limit?', {
      calls: [{ name: 'search_knowledge', args: { query: 'Lisbon' } }],
      answer: 'It is 140 [3].',
    });
    await user.sendUntilEnd('I like trains');
    const page = await open(`${tercet.server.url}/#/documents`);
    await signIn(page, user.token);

    await page.locator('input[type=file]').setInputFiles([file('encrypted.pdf'), file('handbook.pdf')]);
    await page.getByRole('region', { name: 'handbook.pdf' }).getByText('Ready').waitFor();
    await page.getByText('encrypted.pdf: The document is encrypted.').waitFor();

    await page.getByRole('link', { name: 'New chat' }).click();
    await page.getByLabel('Message', { exact: true }).fill('Hotel limit?');
    await page.locator('input[type=file]').setInputFiles(file('invoices.xlsx'));
    await page.getByRole('link', { name: 'invoices.xlsx' }).waitFor();
    await page.getByRole('button', { name: 'Send' }).click();
    await page.getByRole('region', { name: 'Sources' }).waitFor();
    await page.reload();
    await page.getByRole('region', { name: 'Sources' }).getByText('handbook.pdf, page 2').click();
    await page.getByRole('link', { name: 'Show in the document' }).click();
    expect(await page.locator('.passage[aria-current=true]').textContent()).toContain('Lisbon 140');

    await page.getByLabel('Search chats').fill('train');
    await page.getByRole('link', { name: 'Hotel limit?' }).waitFor({ state: 'detached' });
    await page.getByRole('link', { name: 'I like trains' }).waitFor();

    await page.getByRole('link', { name: 'Memory' }).click();
    await page.getByRole('region', { name: 'Likes <b>trains</b>.' }).getByRole('button', { name: 'Forget' }).click();
    await page.getByText('The assistant remembers nothing about you.').waitFor();
  });
});
