import { beforeAll, expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import supertest from 'supertest';
import { signIn, useBrowser } from './support/browser.js';
import { needs, type Server, startServer, until } from './support/index.js';

let server: Server;

beforeAll(async () => {
  server = await startServer({ local: true });
});

/** Runs a tab, and returns what the result pane holds once it matches. */
async function run(page: Page, tab: string, expected: RegExp) {
  // A newcomer does not click the tab that is open.
  if (tab !== 'Chat') await page.getByRole('tab', { name: tab }).click();
  await page.getByRole('button', { name: /^Execute query/ }).click();
  let shown = '';
  // The editor draws only the lines in view.
  const read = async () => (shown = await page.locator('.result-window .CodeMirror').evaluate(textOfEditor));
  await until(async () => expected.test(await read()), { what: () => `${expected} in ${shown}` });
  return JSON.parse(shown);
}

const textOfEditor = (element) => element.CodeMirror.getValue();

it('leaves a GET with a query to GraphQL, and serves only the bundles as files', async () => {
  const http = supertest(server.url);

  const query = await http.get('/graphql?query={viewer{userId}}').set('apollo-require-preflight', '1');
  const page = await http.get('/graphql').accept('text/html');

  expect(query.body).toEqual({ data: { viewer: { userId: 'local' } } });
  expect(page.headers['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self';/);
  expect(page.headers['content-security-policy']).not.toContain('unsafe');
  expect((await http.get('/web/..%2Fweb.module.js')).status).toBe(404);
});

needs('chromium').describe('the playground', () => {
  const open = useBrowser();

  it('leads from a message to an approval, one calendar event and an answer, all there after a restart', async () => {
    const page = await open(`${server.url}/graphql`);

    await run(page, 'Chat', /runId/);
    const paused = await run(page, 'Follow', /INTERRUPT/);
    expect(paused.data.newestFirst[0].runEvents.approvals[0].preview.text).toContain('Lunch with Bo');
    await run(page, 'Approve', /APPROVED/);
    await run(page, 'Follow', /"SUCCESS"/);

    const calendar = await run(page, 'Calendar', /calendarEvents/);
    expect(calendar.data.calendarEvents).toMatchObject([{ title: 'Lunch with Bo', timeZone: 'Europe/Berlin' }]);
    expect((await run(page, 'Runs', /adminRuns/)).data.adminRuns.nodes).toMatchObject([{ status: 'COMPLETED' }]);
    await server.user({ userId: 'local' }).sendUntilEnd('Hello');
    await run(page, 'Runs', /Hello/);
    await run(page, 'Timeline', /create_calendar_event/);

    await server.restart();
    await page.reload();
    const { nodes } = (await run(page, 'History', /messages/)).data.session.messages;
    expect(nodes[0]).toMatchObject({ role: 'USER', text: 'Lunch with Bo tomorrow at noon' });
    expect(nodes.at(-1)).toMatchObject({ role: 'ASSISTANT', text: expect.stringContaining('Lunch with Bo') });
  });

  it('says what to run first, shows the schema, and opens its dialogs within the CSP', async () => {
    const page = await open(`${server.url}/graphql`);

    await run(page, 'Approve', /Run the tabs from the left/);
    await page.getByRole('button', { name: 'Show Documentation Explorer' }).click();
    await page.getByRole('link', { name: 'Subscription', exact: true }).first().waitFor();
    await page.getByRole('button', { name: 'Open settings dialog' }).click();

    expect(await page.getByRole('dialog').textContent()).toContain('Theme');
  });

  it('runs a tab that was just chosen on Ctrl-Enter, and says plainly when the server is away', async () => {
    const page = await open(`${server.url}/graphql`);
    await page.getByRole('tab', { name: 'Calendar' }).click();
    await page.keyboard.press('Control+Enter');
    await page.locator('.result-window').getByText('calendarEvents').waitFor();

    await server.kill();
    await page.getByText('The server does not answer').waitFor();
    expect(await run(page, 'Runs', /errors/)).toEqual({
      errors: [{ message: expect.stringMatching(/^The server did not answer/) }],
    });
    await server.start();
    await page.getByText('The server does not answer').waitFor({ state: 'detached' });
  });

  it('asks for a token when authentication is on, and subscribes with it', async () => {
    await server.restart({ local: false });
    const alice = server.user();
    const page = await open(`${server.url}/graphql`);

    await signIn(page, alice.token);
    await run(page, 'Chat', /runId/);
    await run(page, 'Follow', /INTERRUPT/);

    expect(await alice.pendingApprovals()).toHaveLength(1);
  });

  it.each(['signs out', 'lets the token expire'])('leaves nothing to the next user of one who %s', async (how) => {
    await server.restart({ local: false });
    const page = await open(`${server.url}/graphql`);
    const kept = () => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
    await page.evaluate(() => localStorage.setItem('graphiql:tabState', 'SECRET, as 1.0.0 kept it'));
    await signIn(page, server.user().token);
    await page.getByRole('button', { name: 'Headers' }).click();
    await page
      .locator('.graphiql-editor-tool .graphiql-editor:not(.hidden) .CodeMirror')
      .evaluate((box) => box.CodeMirror.setValue('{"x-key": "SECRET"}'));
    await page
      .locator('.graphiql-query-editor .CodeMirror')
      .evaluate((box) => box.CodeMirror.setValue('query SECRET { viewer { userId } }'));
    await run(page, 'Chat', /viewer/);
    await until(async () => (await kept()).includes('query SECRET'));

    if (how === 'signs out') await page.getByRole('button', { name: 'Sign out' }).click();
    else await page.evaluate(() => sessionStorage.setItem('tercet.token', 'expired')).then(() => page.reload());
    await signIn(page, server.user().token);
    await page.getByRole('tab', { name: 'Chat' }).waitFor();

    expect((await kept()) + (await page.content())).not.toContain('SECRET');
  });
});
