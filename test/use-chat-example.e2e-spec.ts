import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, it } from '@jest/globals';
import { useBrowser } from './support/browser.js';
import { freePort } from './support/free-port.js';
import { atFileEnd, createEvent, Gate, needs, repoRoot, useTercet } from './support/index.js';

needs('chromium').describe('the example on stock useChat', () => {
  let origin: string;
  const tercet = useTercet(async () => {
    origin = `http://127.0.0.1:${await freePort()}`;
    return { local: true, env: { TERCET_CORS_ORIGINS: origin } };
  });
  const open = useBrowser();

  it('sends, approves, reloads in mid-answer, regenerates, edits and stops, and books once', async () => {
    const env = { ...process.env, TERCET_URL: tercet.server.url, PORT: new URL(origin).port };
    const app = spawn(process.execPath, ['examples/use-chat/serve.mjs'], { cwd: repoRoot, env });
    atFileEnd(() => void app.kill());
    await once(app.stdout, 'data');
    const gate = new Gate();
    const answers = [{ text: ['It is', gate, ' booked.'] }, 'Done, once more.', 'It was booked already.'];
    tercet.model.when('Book lunch', { calls: [createEvent()], answer: () => answers.shift() });
    tercet.model.when('Go on', { answer: { text: 'On and on', end: 'silence' } });
    const page = await open(origin, { api: tercet.server.url });
    const press = (name) => page.getByRole('button', { name, exact: true }).click();
    const see = (text) => page.getByText(text, { exact: true }).waitFor();
    const say = (text, button) =>
      page
        .getByLabel('Message')
        .fill(text)
        .then(() => press(button));

    await say('Book lunch', 'Send');
    await press('Approve');
    await see('It is');
    await page.reload();
    await see('It is');
    gate.open();
    await see('It is booked.');
    await press('Regenerate');
    await see('Done, once more.');
    await press('Edit');
    await say('Book lunch, please', 'Save');
    await see('It was booked already.');
    await say('Go on', 'Send');
    await see('On and on');
    await press('Stop');
    await see('Stopped.');

    const shown = await page.locator('article p').allTextContents();
    expect(shown).toEqual([
      'Book lunch, please',
      expect.stringContaining('Lunch with Bo'),
      'This was already done, so it was not done again.',
      'It was booked already.',
      'Go on',
      'On and on',
      'Stopped.',
    ]);
    await page.reload();
    await see('Stopped.');
    expect(await page.locator('article p').allTextContents()).toEqual(shown);
    expect(await tercet.sql('SELECT id FROM tercet.calendar_event')).toHaveLength(1);
  });
});
