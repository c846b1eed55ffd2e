import { randomUUID } from 'node:crypto';
import type { TercetUnderTest } from './use-tercet.js';
import type { User } from './user.js';

/** Has the model make one call. Resolves with the run once it has paused or ended. */
export async function propose(tercet: TercetUnderTest, user: User, name: string, args: unknown, input = {}) {
  const text = `Call ${randomUUID()}`;
  tercet.model.when(text, { calls: [{ name, args }] });
  return user.waitForStatus(await user.send(text, input), 'AWAITING_APPROVAL', 'COMPLETED');
}

/** The same, approved if it asks. Resolves with the call, its preview and its completed run. */
export async function perform(tercet: TercetUnderTest, user: User, name: string, args: unknown, input = {}) {
  let run = await propose(tercet, user, name, args, input);
  if (run.status === 'AWAITING_APPROVAL') run = await user.waitForStatus(await user.approve(run), 'COMPLETED');
  return { ...run.toolCalls[0], preview: run.approvals[0]?.preview, run };
}
