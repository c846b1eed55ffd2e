import { existsSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import sharp from 'sharp';
import { signIn, useBrowser } from './support/browser.js';
import { button, say, see, transcript } from './support/console.js';
import { findProgram, Gate, needs, tempDir, until, useTercet } from './support/index.js';
import { GO_FORWARD } from './support/media.js';

const RECORDING_BYTES_PER_MS = 32;
const SCRIPT = '<script>alert(1)</script><img src=x onerror=alert(2)>';

const create = (title: string) => ({ name: 'create_calendar_event', args: { title, start: tomorrowAtNoon() } });
const tomorrowAtNoon = () => `${new Date(Date.now() + 86_400_000).toISOString().slice(0, 10)}T12:00`;

function fakeMicrophone(): string[] {
  if (!existsSync(GO_FORWARD) || !findProgram('ffmpeg')) return [];
  const wav = join(tempDir(), 'speech.wav');
  execFileSync('ffmpeg', ['-v', 'error', '-f', 's16le', '-ar', '16000', '-i', GO_FORWARD, '-af', 'adelay=500', wav]);
  return [
    '--use-fake-ui-for-media-stream',
    '--use-fake-device-for-media-stream',
    `--use-file-for-fake-audio-capture=${wav}%noloop`,
  ];
}

needs('chromium').describe('the console', () => {
  const tercet = useTercet({ env: { TERCET_LEASE_MS: '3000' } });
  const open = useBrowser(fakeMicrophone);

  async function enter(user = tercet.user(), options = {}) {
    const page = await open(tercet.server.url, options);
    await signIn(page, user.token);
    await page.getByRole('textbox', { name: 'Message' }).waitFor();
    return { page, user };
  }

  it('refuses a bad token, streams Markdown to a good one, and shows a non-admin no runs', async () => {
    const gate = new Gate();
    tercet.model.when('Pack list', { answer: { text: ['Take **boots**', gate, ' and a map.'] } });
    const page = await open(tercet.server.url);

    await signIn(page, 'not.a.token');
    await page.getByRole('alert').waitFor();
    await signIn(page, tercet.user().token);
    await say(page, 'Pack list');

    expect(await transcript(page).locator('strong').textContent()).toBe('boots');
    expect(await page.locator('[aria-current=step]').textContent()).toBe('Intent');
    gate.open();
    await see(page, 'and a map.');
    await page.getByRole('link', { name: 'Pack list' }).waitFor();
    expect(await page.getByRole('link', { name: 'Runs' }).count()).toBe(0);
  });

  it('keeps an approval and a draft through a reload, then approves, downloads and undoes', async () => {
    tercet.model.when('Book lunch', { plan: ['Add the lunch'], calls: [create('Lunch')], answer: 'Booked.' });
    const { page, user } = await enter();
    await say(page, 'Book lunch');
    await see(page, 'Needs your approval');
    await page.getByRole('textbox', { name: 'Message' }).fill('and then');

    await page.reload();

    await see(page, 'Add the lunch');
    expect(await page.getByRole('group', { name: 'Approval' }).textContent()).toMatch(/Lunch.*12:00/);
    expect(await page.getByRole('textbox', { name: 'Message' }).inputValue()).toBe('and then');
    expect(await user.calendar()).toEqual([]);

    await button(page, 'Approve').press('Enter');
    await see(page, 'Booked.');
    expect(await user.calendar()).toMatchObject([{ title: 'Lunch', timeZone: 'Europe/Berlin' }]);

    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download (.ics)').click()]);
    expect(await readFile(await download.path(), 'utf8')).toContain('SUMMARY:Lunch');

    await button(page, 'Undo').click();
    await see(page, 'Undone');
    expect(await user.calendar()).toEqual([]);
  });

  it('approves one call with changes and rejects another with a reason, at phone width', async () => {
    tercet.model.when('Book two', { calls: [create('Gym'), create('Tea')], answer: 'One of two.' });
    const { page, user } = await enter(undefined, { viewport: { width: 360, height: 700 } });
    await say(page, 'Book two');

    await button(page, 'Edit').first().click();
    await page.getByLabel('start').fill('soon');
    await button(page, 'Approve with changes').click();
    await page.getByRole('alert').waitFor();
    await page.getByLabel('start').fill(tomorrowAtNoon());
    await page.getByLabel('title').fill('Swim');
    await button(page, 'Approve with changes').click();
    await see(page, 'Approved');
    await button(page, 'Reject…').click();
    await page.getByLabel('Tell the agent why').fill('No time for tea');
    await button(page, 'Reject').click();
    await see(page, 'One of two.');

    expect(await user.calendar()).toMatchObject([{ title: 'Swim' }]);
    expect(JSON.stringify(tercet.model.requestsFor('Book two').at(-1).body)).toContain('No time for tea');
    expect(await page.locator('.scroller').evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  });

  it('shows markup in a reply and in a title as text, and loads no image that a reply names', async () => {
    const answer = `${SCRIPT}\n\n![chart](${tercet.model.url}/leak.png) [Open](javascript:alert(3))`;
    tercet.model.when('Book markup', { calls: [create(SCRIPT)], answer });
    const { page } = await enter();

    await say(page, 'Book markup');
    await button(page, 'Approve').click();
    await see(page, 'Image: chart');

    expect(await transcript(page).getByRole('heading').textContent()).toBe(SCRIPT);
    expect(await page.locator('.markdown').textContent()).toContain(SCRIPT);
    expect(await transcript(page).locator('script, img, a').count()).toBe(0);
  });

  it('sends images that were picked, pasted and dropped, and refuses a file that is none', async () => {
    const png = await sharp({ create: { width: 40, height: 30, channels: 3, background: 'teal' } })
      .png()
      .toBuffer();
    const { page } = await enter();
    const picker = page.locator('input[type=file]');

    await picker.setInputFiles({ name: 'notes.png', mimeType: 'image/png', buffer: Buffer.from('Only words.') });
    await page.getByRole('alert').waitFor();
    await picker.setInputFiles({ name: 'teal.png', mimeType: 'image/png', buffer: png });
    await page.getByRole('textbox', { name: 'Message' }).evaluate(
      (box, bytes) => {
        const files = new DataTransfer();
        files.items.add(new File([new Uint8Array(bytes)], 'teal.png', { type: 'image/png' }));
        box.dispatchEvent(new ClipboardEvent('paste', { clipboardData: files, bubbles: true }));
        box.dispatchEvent(new DragEvent('drop', { dataTransfer: files, bubbles: true }));
      },
      [...png],
    );
    await button(page, 'Remove').nth(2).waitFor();
    await say(page, 'What colour');
    await see(page, 'You said: What colour');

    const widths = () =>
      transcript(page)
        .locator('img')
        .evaluateAll((all) => all.map((img) => img.naturalWidth));
    await until(async () => (await widths()).every(Boolean));
    expect(await widths()).toEqual([40, 40, 40]);
    expect(JSON.stringify(tercet.model.requestsFor('What colour')[0].body).match(/data:image/g)).toHaveLength(3);
  });

  needs('ffmpeg', 'pocketsphinx_continuous').it('writes down what the microphone hears', async () => {
    const { page } = await enter();
    const message = page.getByRole('textbox', { name: 'Message' });

    await button(page, 'Dictate').click();
    await button(page, 'Stop recording').waitFor();
    // The device plays in real time, and nothing tells when it has finished.
    await page.waitForTimeout(readFileSync(GO_FORWARD).length / RECORDING_BYTES_PER_MS + 1000);
    await button(page, 'Stop recording').click();

    // It says "go forward ten meters". On a busy machine the device skips, and the last words suffer.
    expect(await until(() => message.inputValue())).toContain('forward');
  });

  it('stops an answer, retries a failed one, and deletes the chat', async () => {
    let broken = true;
    tercet.model.when('Go on and on', { answer: { text: 'Once upon', end: 'silence' } });
    tercet.model.when('Try this', () => (broken ? { error: { status: 400 } } : 'It works now.'));
    const { page } = await enter();

    await say(page, 'Go on and on');
    await see(page, 'Once upon');
    await button(page, 'Stop').click();
    await see(page, 'Stopped');
    await say(page, 'Try this');
    await button(page, 'Try again').waitFor();
    broken = false;
    await button(page, 'Try again').click();
    await see(page, 'It works now.');
    expect(await page.getByRole('alert').count()).toBe(0);

    await button(page, 'Delete Go on and on').click();
    await page.getByText('No chats yet.').waitFor();
  });

  it('sends a message once when the page reloads before the reply', async () => {
    const { page, user } = await enter();
    const reached = new Promise((resolve) => {
      void page.route('**/graphql', async (route) => {
        if (!route.request().postData().includes('mutation StartRun')) return route.continue();
        resolve(await route.fetch());
      });
    });
    await page.getByRole('textbox', { name: 'Message' }).fill('Only once');
    await page.keyboard.press('Enter');
    await reached;

    await page.route('**/graphql', (route) => route.continue());
    await page.reload();

    await see(page, 'You said: Only once');
    expect(await tercet.sql('SELECT id FROM tercet.run WHERE "userId" = $1', [user.id])).toHaveLength(1);
  });

  it("lets an admin filter the runs, see what waits, and read a run's timeline", async () => {
    tercet.model.when('Book dinner', { calls: [create('Dinner')], answer: 'Dinner is booked.' });
    const alice = tercet.user();
    const booked = await alice.sendUntilPaused('Book dinner');
    await alice.approve(booked, create('Supper').args);
    await alice.waitForEnd(booked);
    await alice.sendUntilPaused('Book dinner again');
    const { page } = await enter(tercet.user({ admin: true }));

    await page.getByRole('link', { name: 'Runs' }).click();
    await page.getByRole('region', { name: 'Pending approvals' }).getByText(alice.id).waitFor();
    await page.getByLabel('User').fill(alice.id);
    await page.getByLabel('Status').selectOption('Completed');
    await until(async () => (await page.locator('tbody tr').count()) === 1);
    await page.getByRole('link', { name: 'Book dinner', exact: true }).click();

    const timeline = page.getByRole('list', { name: 'Timeline' });
    await timeline.getByText('create_calendar_event').click();
    expect(await timeline.locator('.label').allTextContents()).toEqual([
      'Intent',
      'Model: scripted',
      'Execution',
      'Model: scripted',
      'Approval',
      'Execution',
      'create_calendar_event',
      'Organization',
      'Model: scripted',
    ]);
    expect(await timeline.innerText()).toMatch(/\d+ in, \d+ out[^]*Approved[^]*Supper[^]*Before the edit[^]*Dinner/);
  });

  it('shows one whole answer after the server is killed in the middle of it', async () => {
    tercet.model.when('Tell a story', ({ attempt }) =>
      attempt === 1 ? { text: 'A first try', end: 'silence' } : 'The whole story.',
    );
    const { page } = await enter();
    await say(page, 'Tell a story');
    await see(page, 'A first try');

    await tercet.server.kill();
    await page.getByText('Reconnecting').waitFor();
    await tercet.server.start();
    await see(page, 'The whole story.');

    expect(await page.locator('.markdown').allTextContents()).toEqual(['The whole story.']);
    expect(await page.getByText('Reconnecting').count()).toBe(0);
  });
});
