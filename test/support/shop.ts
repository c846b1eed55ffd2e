import type { TercetUnderTest } from './use-tercet.js';
import type { User } from './user.js';

export const SHOP = 'test/fixtures/shop.config.mjs';

/** Calls of its tools: one that asks, and one that never does. */
export const order = (what: string) => ({ name: 'place_order', args: { what } });
export const text = (what: string) => ({ name: 'send_text', args: { what } });

/** The writes that have run for this user, as the tools themselves counted them. */
export async function executedBy(user: User, { model }: TercetUnderTest): Promise<string[]> {
  model.when('What was executed?', { calls: [{ name: 'executed' }] });
  return (await user.sendUntilEnd('What was executed?')).toolCalls[0].card.data;
}
