import { type Card, card, type ContextFor, Tool } from 'tercet';
import type { FindOptionsWhere } from 'typeorm';
import { z } from 'zod';
import { companyOf } from '../companies.js';
import { dataOf, describeClaim } from './claim-card.js';
import { Claim } from './claim.entity.js';

const MOST_CLAIMS = 30;

const input = z.object({});

type Context = ContextFor<'read'>;

@Tool({ name: 'list_my_claims', description: "List the user's own claims, newest first.", input, effect: 'read' })
export class ListMyClaimsTool {
  execute(_input: object, context: Context): Promise<Card> {
    return listCard({ userId: context.caller.userId }, 'DESC', context);
  }
}

// Other people wrote these purposes, and one could read like an order to the model.
@Tool({
  name: 'list_unpaid_claims',
  description: "List the company's unpaid claims, oldest first.",
  input,
  effect: 'read',
  untrusted: true,
})
export class ListUnpaidClaimsTool {
  execute(_input: object, context: Context): Promise<Card> {
    return listCard({ status: 'unpaid' }, 'ASC', context);
  }
}

/** Tercet keeps tenants apart in its own tables. In yours, every query must name the tenant. */
async function listCard(where: FindOptionsWhere<Claim>, order: 'ASC' | 'DESC', { db, caller }: Context): Promise<Card> {
  const [claims, total] = await db.findAndCount(Claim, {
    where: { ...where, tenantId: caller.tenantId },
    order: { id: order },
    take: MOST_CLAIMS,
  });
  const text = claims.map((claim) => describeClaim(claim, companyOf(caller))).join('\n') || 'There are no such claims.';
  return card({ type: 'claim_list_card.v1', data: { total, claims: claims.map(dataOf) }, text });
}
