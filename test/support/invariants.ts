import { expect } from '@jest/globals';
import type { TestDatabase } from './database.js';

/** What must hold after every test that goes through `useTercet`, whatever the test was about. */
export async function checkInvariants({ sql }: Pick<TestDatabase, 'sql'>): Promise<void> {
  const gaps = await sql(
    `SELECT "sessionId" FROM tercet.event GROUP BY "sessionId" HAVING max(seq) - min(seq) + 1 <> count(*)`,
  );
  expect({ sessionsWithGapsInTheirLog: gaps }).toEqual({ sessionsWithGapsInTheirLog: [] });
}
