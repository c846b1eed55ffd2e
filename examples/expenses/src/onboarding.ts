import { readdir, readFile } from 'node:fs/promises';
import type { TercetClient } from 'tercet/client';
import type { Company } from './companies.js';

// What the product's backend does for a new company. Both steps can be repeated.

/** The company's users find these, and nobody else. `admin` is signed in as one of its admins. */
export async function publishHelp(admin: TercetClient, tenantId: string): Promise<void> {
  const folder = new URL(`../help/${tenantId}/`, import.meta.url);
  for (const key of await readdir(folder)) {
    const text = await readFile(new URL(key, folder), 'utf8');
    await admin.putDocument({ key, title: /^# (.+)/.exec(text)?.[1], text, scope: 'TENANT' });
  }
}

/** Each Monday, this accountant finds the list in a chat of its own. */
export async function scheduleWeeklyReport(accountant: TercetClient, { timeZone }: Company): Promise<void> {
  await accountant.createSchedule({
    agent: 'finance',
    text: 'Call list_unpaid_claims, and sum up what is waiting to be paid.',
    cron: '0 9 * * MON',
    timeZone,
    requestId: 'weekly-report',
  });
}
