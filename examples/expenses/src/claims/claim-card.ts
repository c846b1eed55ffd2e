import { type Card, card } from 'tercet';
import { type Company, formatMoney } from '../companies.js';
import type { Claim } from './claim.entity.js';

export type ClaimData = Pick<Claim, 'id' | 'userId' | 'purpose' | 'cents' | 'status'>;

/** What the model and the frontend get of a claim. */
export function dataOf({ id, userId, purpose, cents, status }: Claim): ClaimData {
  return { id, userId, purpose, cents, status };
}

export function describeClaim({ id, userId, purpose, cents, status }: ClaimData, company: Company): string {
  return `Claim ${id} of ${userId}: ${formatMoney(cents, company)} for ${purpose}, ${status}.`;
}

export function claimCard(claim: Claim, company: Company, actions: Card['actions'] = []): Card<ClaimData> {
  return card({ type: 'claim_card.v1', data: dataOf(claim), text: describeClaim(claim, company), actions });
}
