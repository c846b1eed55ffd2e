import { type Card, card, type ContextFor, Tool, ToolError } from 'tercet';
import { z } from 'zod';
import { companyOf, formatMoney } from '../companies.js';
import { claimCard, dataOf } from './claim-card.js';
import { Claim } from './claim.entity.js';
import { Payout } from './payout.entity.js';

const input = z.object({ id: z.int32().min(1).describe("The claim's id.") });

type Input = z.infer<typeof input>;
type Context = ContextFor<'database'>;

// Its card holds a purpose that someone else wrote.
@Tool({ name: 'pay_claim', description: 'Pay one unpaid claim.', input, effect: 'database', untrusted: true })
export class PayClaimTool {
  async preview({ id }: Input, context: Context): Promise<Card> {
    const claim = await lockPayable(id, context);
    const text = `Pay ${formatMoney(claim.cents, companyOf(context.caller))} to ${claim.userId} for ${claim.purpose}?`;
    return card({ type: 'claim_card.v1', data: dataOf(claim), text });
  }

  async execute({ id }: Input, context: Context): Promise<Card> {
    const { db, caller } = context;
    const claim = await lockPayable(id, context);
    await db.insert(Payout, {
      claimId: id,
      tenantId: claim.tenantId,
      cents: claim.cents,
      currency: companyOf(caller).currency,
      orderedBy: caller.userId,
    });
    claim.status = 'paid';
    return claimCard(await db.save(claim), companyOf(caller));
  }
}

/** Tercet makes each approved call once. Two people who each approve a call of their own are kept apart by this lock. */
async function lockPayable(id: number, { db, caller }: Context): Promise<Claim> {
  const claim = await db.findOne(Claim, {
    where: { id, tenantId: caller.tenantId },
    lock: { mode: 'pessimistic_write' },
  });
  if (!claim) throw new ToolError(`There is no claim ${id}.`);
  if (claim.status !== 'unpaid') throw new ToolError(`Claim ${id} is ${claim.status}.`);
  if ([claim.userId, claim.approvedBy].includes(caller.userId))
    throw new ToolError('Someone else must pay a claim that you made or approved.');
  return claim;
}
