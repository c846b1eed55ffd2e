import type { Locator, Page } from 'playwright-core';
import { signIn, useBrowser } from './browser.js';
import type { User } from './user.js';

export const button = (scope: Page | Locator, name: string) => scope.getByRole('button', { name, exact: true });
export const composer = (page: Page) => page.getByRole('textbox', { name: 'Message' });
export const transcript = (page: Page) => page.getByRole('log');
export const see = (page: Page, text: string) => transcript(page).getByText(text).first().waitFor();

export async function say(page: Page, text: string) {
  await composer(page).fill(text);
  await page.keyboard.press('Enter');
  await transcript(page).locator('.user-message', { hasText: text }).waitFor();
}

/** Gives the function that opens a page of the console, signed in. */
export function useConsole(tercet: { server: { url: string } }) {
  const open = useBrowser();
  return async (user: User, path = '', options = {}) => {
    const page = await open(`${tercet.server.url}/${path}`, options);
    await signIn(page, user.token);
    await page.getByLabel('Token').waitFor({ state: 'detached' });
    return page;
  };
}
