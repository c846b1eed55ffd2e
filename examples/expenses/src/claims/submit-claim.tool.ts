import { type ApprovalRule, type Card, card, type ContextFor, Tool, ToolError } from 'tercet';
import { z } from 'zod';
import { companyOf, formatMoney } from '../companies.js';
import { claimCard, type ClaimData } from './claim-card.js';
import { Claim } from './claim.entity.js';

const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

const input = z.object({
  purpose: z.string().trim().min(1).max(200).describe('What it was for, such as "Taxi to the airport".'),
  cents: z.int().min(1).max(100_000_000),
});

type Input = z.infer<typeof input>;
type Context = ContextFor<'database'>;

/** A manager decides a large claim, and may change its amount. The user decides a small one, or gives an allowance for those. */
function approval({ cents }: Input, { caller }: Context): ApprovalRule {
  return cents > companyOf(caller).ownLimitCents
    ? { roles: ['manager'], editable: ['cents'], expiresInMs: WEEK_MS }
    : { standing: true, amount: cents };
}

@Tool({ name: 'submit_claim', description: 'Claim back an expense of the user.', input, effect: 'database', approval })
export class SubmitClaimTool {
  // A manager sees only this card, and nothing of the conversation.
  preview({ purpose, cents }: Input, { caller }: Context): Card {
    const text = `${caller.userId} claims ${formatMoney(cents, companyOf(caller))} for ${purpose}.`;
    return card({ type: 'claim_request_card.v1', data: { purpose, cents }, text });
  }

  // What goes through `db` commits together with the call's result, so a crash cannot make a second claim.
  async execute({ purpose, cents }: Input, { db, caller, approvedBy }: Context): Promise<Card> {
    const { tenantId, userId } = caller;
    const claim = db.create(Claim, {
      tenantId,
      userId,
      purpose,
      cents,
      status: 'unpaid',
      approvedBy: approvedBy?.userId ?? null,
    });
    return claimCard(await db.save(claim), companyOf(caller), [{ key: 'withdraw', label: 'Withdraw' }]);
  }

  readonly actions = {
    withdraw: async ({ data: { id } }: Card<ClaimData>, { db, caller }: Context): Promise<Card> => {
      const own = { id, tenantId: caller.tenantId };
      const { affected } = await db.update(Claim, { ...own, status: 'unpaid' }, { status: 'withdrawn' });
      if (!affected) throw new ToolError('This claim has already been paid.');
      return claimCard(await db.findOneByOrFail(Claim, own), companyOf(caller));
    },
  };
}
