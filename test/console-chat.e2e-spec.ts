import { expect, it } from '@jest/globals';
import sharp from 'sharp';
import { signIn } from './support/browser.js';
import { button, composer, say, see, transcript, useConsole } from './support/console.js';
import { createEvent, needs, until, useTercet } from './support/index.js';

const focused = (page) =>
  page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent.trim());

/** As a person does it: the second click goes where the first went, whatever is there by then. */
async function doubleClick(page, target) {
  const { x, y, width, height } = await target.click({ trial: true }).then(() => target.boundingBox());
  const at = [x + width / 2, y + height / 2];
  // The page's own clock stands still, so that a slow machine cannot stretch the pause between the two.
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 2000));
  await page.mouse.click(...at);
  await page.waitForTimeout(250);
  await page.clock.runFor(250);
  const under = await page.evaluate(
    ([left, top]) => document.elementFromPoint(left, top).closest('button, a')?.textContent,
    at,
  );
  await page.mouse.click(...at);
  await page.clock.resume();
  expect(under).toBeUndefined();
}

async function image(name, width = 40) {
  const buffer = await sharp({ create: { width, height: 30, channels: 3, background: 'teal' } })
    .png()
    .toBuffer();
  return { name, mimeType: 'image/png', buffer };
}

needs('chromium').describe('a chat in the console', () => {
  const tercet = useTercet();
  const enter = useConsole(tercet);

  async function proposing(said, answer: unknown = 'Booked.', options = {}) {
    tercet.model.when(said, { plan: ['Add it', 'Check it'], calls: [createEvent()], answer });
    const user = tercet.user();
    const run = await user.sendUntilPaused(said);
    return { user, run, page: await enter(user, `#/chat/${run.sessionId}`, options) };
  }

  it('regenerates, copies, rates, edits and renames, with the effect in sight and made once', async () => {
    let answers = 0;
    const { user, page } = await proposing('Book a table', () => `Answer **${++answers}**`, {
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    await button(page, 'Approve').click();
    await button(page, 'Regenerate').click();
    await see(page, 'Answer 2');
    await button(page, 'Copy').click();
    await button(page, 'Bad answer').click();
    await page.getByLabel('What was wrong?').fill('Too short');
    await page.keyboard.press('Enter');
    await page.getByLabel('What was wrong?').waitFor({ state: 'detached' });
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('Answer **2**');
    await page.reload();
    expect(await button(page, 'Bad answer').getAttribute('aria-pressed')).toBe('true');

    await button(page, 'Edit message').click();
    await page.getByLabel('Your edit').fill('Never mind');
    await page.keyboard.press('Enter');
    await see(page, 'You said: Never mind');
    expect(await transcript(page).innerText()).toMatch(/^Never mind(?![^]*Answer)[^]*Lunch with Bo/);
    expect(await user.calendar()).toHaveLength(1);
    await button(page, 'Undo').click();
    await see(page, 'You undid a change here');

    await page.getByRole('link', { name: 'Never mind' }).hover();
    await button(page, 'Rename Never mind').click();
    await page.getByLabel('Title').fill('<b>Lunch</b>');
    await page.keyboard.press('Enter');
    await page.getByRole('link', { name: '<b>Lunch</b>' }).waitFor();
    const admin = await enter(tercet.user({ admin: true }), '#/runs?rating=DOWN');
    await admin.getByRole('link', { name: 'Book a table' }).click();
    await admin.getByText('Bad: Too short').waitFor();
  });

  it('takes a double click on Edit, Approve or Try again for one click', async () => {
    let broken = true;
    const { user, page } = await proposing('Book twice', () => (broken ? { error: { status: 400 } } : 'Booked.'));
    await page.clock.install();

    await doubleClick(page, button(page, 'Edit'));
    await button(page, 'Back').click();
    await doubleClick(page, button(page, 'Approve'));
    await button(page, 'Try again').waitFor();
    broken = false;
    await doubleClick(page, button(page, 'Try again'));
    await see(page, 'Booked.');

    expect([(await user.calendar()).length, await page.getByRole('alert').count()]).toEqual([1, 0]);
  });

  it('drops the draft and the filters of a user whose token expired when another signs in', async () => {
    const page = await enter(tercet.user({ admin: true }));
    await composer(page).fill('A private draft');
    await page.getByRole('link', { name: 'Runs' }).click();
    await page.getByLabel('User').fill('someone');
    await page.evaluate(() => sessionStorage.setItem('tercet.token', 'expired'));
    await page.getByRole('link', { name: 'Tasks' }).click();

    await signIn(page, tercet.user({ admin: true }).token);

    expect(await composer(page).inputValue()).toBe('');
    await page.getByRole('link', { name: 'Runs' }).click();
    expect(await page.getByLabel('User').inputValue()).toBe('');
  });

  it('says what really happened: before typing over a proposal, after Stop, and after Undo', async () => {
    const said = 'Book and stop';
    tercet.model.when(said, ({ stage, results }) => {
      if (stage === 'intent') return { calls: [{ name: 'plan', args: { todos: ['Add it'] } }] };
      return results.length === 0 ? { calls: [createEvent()] } : { text: 'Hm', end: 'silence' };
    });
    const page = await enter(tercet.user());
    await say(page, said);
    await see(page, 'Needs your approval');
    await composer(page).fill('Any news?');
    await page.getByText('Sending this withdraws').waitFor();

    await button(page, 'Approve').click();
    await see(page, 'Succeeded');
    await button(page, 'Stop').press('Enter');
    await page.getByRole('list', { name: 'Plan' }).getByRole('img', { name: 'Unconfirmed' }).waitFor();
    expect(await focused(page)).toBe('Message');

    await button(page, 'Undo').press('Enter');
    await page.locator('.card .badge', { hasText: 'Undone' }).waitFor();
    expect([await transcript(page).getByText('Succeeded').count(), await focused(page)]).toEqual([
      0,
      'create_calendar_event',
    ]);
  });

  it('says so when a preview has changed since it was approved', async () => {
    const user = tercet.user();
    tercet.model.when('Book first', { calls: [createEvent('Gym')] });
    await user.waitForEnd(await user.approve(await user.sendUntilPaused('Book first')));
    const [{ id }] = await user.calendar();
    for (const title of ['Swim', 'Run'])
      tercet.model.when(`Call it ${title}`, { calls: [{ name: 'update_calendar_event', args: { id, title } }] });
    const { sessionId } = await user.sendUntilPaused('Call it Swim');
    const page = await enter(user, `#/chat/${sessionId}`);
    await user.waitForEnd(await user.approve(await user.sendUntilPaused('Call it Run')));

    await button(page, 'Approve').click();

    await see(page, 'This has changed since you approved it');
    expect((await user.calendar())[0].title).toBe('Run');
  });

  it('keeps uploads and their order across chats, names a refused file, and takes a drop anywhere', async () => {
    const user = tercet.user();
    await user.sendUntilEnd('Another chat');
    const page = await enter(user);
    const names = () => page.locator('.attachments img').evaluateAll((all) => all.map(({ alt }) => alt));
    const files = await Promise.all(Array.from({ length: 11 }, (_, at) => image(`${at}.png`, at === 0 ? 3000 : 40)));
    const held = new Promise((resolve) => void page.route('**/attachments', resolve, { times: 1 }));

    await page.locator('input[type=file]').setInputFiles(files);
    const first = await held;
    await page.getByRole('link', { name: 'Another chat' }).click();
    await see(page, 'You said');
    await page.keyboard.press('Control+Shift+O');
    await page.getByRole('heading', { name: 'What needs doing?' }).waitFor();
    await page.keyboard.type('Typed meanwhile');
    await first.continue();

    expect(await page.getByRole('alert').textContent()).toBe('10.png was not attached. A message may have 10 files.');
    expect([await names(), await composer(page).inputValue()]).toEqual([
      files.slice(0, 10).map(({ name }) => name),
      'Typed meanwhile',
    ]);

    await button(page, 'Remove').first().click();
    const browserWouldOpenIt = await page.getByRole('navigation').evaluate(
      (sidebar, bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], 'dropped.png', { type: 'image/png' }));
        return sidebar.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      },
      [...files[1].buffer],
    );
    await until(async () => (await names()).at(-1) === 'dropped.png');
    expect(browserWouldOpenIt).toBe(false);
  });

  it('has words for a person and a way on: an empty title, a large file, an admin’s page, a deleted chat', async () => {
    const { user, run, page } = await proposing('Book badly');
    await button(page, 'Edit').click();
    await page.getByLabel('title').fill('');
    await page.getByLabel('location').fill('x'.repeat(5000));
    await button(page, 'Approve with changes').click();
    await page.locator('label', { hasText: 'title' }).getByText('Fill this in.').waitFor();
    expect(await page.locator('label', { hasText: 'location' }).getByRole('alert').textContent()).toMatch(
      /^It must have at most \d+ characters\.$/,
    );

    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'big.png', mimeType: 'image/png', buffer: Buffer.alloc(40 * 2 ** 20) });
    await page.getByText('big.png was not attached. It has 40 MB, and may have 30 MB.').waitFor();

    await user.deleteSession(run.sessionId);
    await page.getByRole('heading', { name: 'This chat is gone' }).waitFor();
    expect(await page.getByRole('main').textContent()).not.toContain(run.sessionId);
    await page.goto(`${tercet.server.url}/#/runs`);
    await page.getByRole('heading', { name: 'This page is for admins' }).waitFor();
    await page.getByRole('link', { name: 'Start a new chat' }).click();
    await composer(page).waitFor();
  });

  it('keeps the focus after Delete, and has touch targets of 44 px on a phone', async () => {
    const { user, page } = await proposing('Book by phone', 'Booked.', {
      viewport: { width: 360, height: 700 },
      hasTouch: true,
      isMobile: true,
    });
    const tooSmall = () =>
      page
        .locator('button, a, select')
        .evaluateAll((all) =>
          all
            .filter((each) => each.checkVisibility() && Math.min(each.offsetWidth, each.offsetHeight) < 44)
            .map(({ outerHTML }) => outerHTML),
        );
    await button(page, 'Approve').tap();
    await button(page, 'Regenerate').waitFor();
    expect(await tooSmall()).toEqual([]);
    await user.sendUntilEnd('Doomed');
    await page.reload();
    await button(page, 'Menu').tap();

    await button(page, 'Delete Doomed').press('Enter');
    await button(page, 'Delete Doomed').waitFor({ state: 'detached' });

    expect([await focused(page), await tooSmall()]).toEqual(['Book by phone', []]);
  });

  it.each(['Etc/Unknown', 'Mars/Olympus'])('sends from a browser whose zone is %s', async (timeZone) => {
    const page = await enter(tercet.user());
    await page.evaluate((zone) => {
      const real = Intl.DateTimeFormat().resolvedOptions();
      Intl.DateTimeFormat.prototype.resolvedOptions = () => ({ ...real, timeZone: zone });
    }, timeZone);

    await say(page, `From ${timeZone}`);

    await see(page, 'You said');
    expect(JSON.stringify(tercet.model.requestsFor(`From ${timeZone}`)[0].body)).toContain('UTC');
  });

  it('tells of a stopped server on any page, and is clear again when it is back', async () => {
    await tercet.user().sendUntilEnd('Hello');
    const page = await enter(tercet.user({ admin: true }), '#/runs');
    await page.getByRole('table').waitFor();

    await tercet.server.kill();
    await page.getByText('The server does not answer').waitFor({ timeout: 15_000 });
    await page.clock.install();
    await page.getByRole('link', { name: 'Memory' }).click();
    await page.clock.fastForward(60_000);
    expect(await page.getByRole('main').getByRole('alert').innerText()).toMatch(/did not answer/);
    await tercet.server.start();

    await until(async () => (await page.locator('[role=alert], .banner').count()) === 0);
  });
});

needs('chromium').describe('the demo model in the console', () => {
  const tercet = useTercet(() => ({ env: { TERCET_MODEL: 'demo' } }));
  const enter = useConsole(tercet);

  it('names the dates of a list, deletes the event of the named day, and says what it does not understand', async () => {
    const user = tercet.user();
    for (const day of ['Tuesday', 'Wednesday'])
      await user.waitForEnd(await user.approve(await user.sendUntilPaused(`Standup on ${day} at 9am`)));
    const page = await enter(user, '', { timezoneId: 'UTC' });

    await say(page, 'What is on next week?');
    await transcript(page)
      .getByText(/from Monday.* to Sunday/)
      .waitFor();
    await say(page, 'Lunch this weekend');
    await see(page, 'I did not understand');
    await say(page, 'Delete standup on Wednesday');

    expect(await page.getByRole('group', { name: 'Approval' }).textContent()).toContain('Wednesday');
  });
});
