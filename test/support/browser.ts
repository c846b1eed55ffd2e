import { afterEach, beforeAll, expect } from '@jest/globals';
import { type Browser, type BrowserContext, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { atFileEnd } from './clean-up.js';
import { findProgram } from './needs.js';
import { PATIENCE_MS } from './until.js';

const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/**
 * One Chromium for the tests of a `describe`. Each test fails if a page that it opened broke its CSP, threw, opened an
 * alert, or asked another origin than its own and `api` for anything.
 */
export function useBrowser(moreFlags: () => string[] = () => []) {
  let browser: Browser;
  const contexts: BrowserContext[] = [];
  const faults: string[] = [];

  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findProgram('chromium'), args: [...FLAGS, ...moreFlags()] });
    atFileEnd(() => browser.close());
  });

  afterEach(async () => {
    await Promise.all(contexts.splice(0).map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });

  return async function open(
    url: string,
    { api = url, ...options }: BrowserContextOptions & { api?: string } = {},
  ): Promise<Page> {
    const context = await browser.newContext({ locale: 'en-US', timezoneId: 'Europe/Berlin', ...options });
    contexts.push(context);
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    const checkHost = (other: string) => {
      if (/^(http|ws)/.test(other) && ![url, api].some((own) => new URL(own).host === new URL(other).host))
        faults.push(`A request to ${other}`);
    };
    page.on('request', (request) => checkHost(request.url()));
    page.on('websocket', (socket) => checkHost(socket.url()));
    page.on('pageerror', (error) => faults.push(`Uncaught: ${error.stack}`));
    page.on('console', (message) => message.text().includes('Content Security Policy') && faults.push(message.text()));
    page.on('dialog', (dialog) => {
      if (dialog.type() !== 'confirm') faults.push(`A dialog: ${dialog.message()}`);
      void dialog.accept();
    });
    await page.goto(url);
    return page;
  };
}

export async function signIn(page: Page, token: string): Promise<void> {
  await page.getByLabel('Token').fill(token);
  await page.getByRole('button', { name: 'Sign in' }).click();
}
