import { type Caller, Refusal } from 'tercet';

/** A tenant. A real product would keep these in a table. */
export interface Company {
  name: string;
  currency: string;
  timeZone: string;
  /** A larger claim needs a manager. */
  ownLimitCents: number;
  tokensPerMonth: number;
}

export const COMPANIES = new Map<string, Company>([
  [
    'acme',
    { name: 'Acme', currency: 'EUR', timeZone: 'Europe/Berlin', ownLimitCents: 20_000, tokensPerMonth: 50_000_000 },
  ],
  [
    'globex',
    { name: 'Globex', currency: 'USD', timeZone: 'America/New_York', ownLimitCents: 5_000, tokensPerMonth: 5_000_000 },
  ],
]);

export function companyOf({ tenantId = '' }: Caller): Company {
  const company = COMPANIES.get(tenantId);
  if (!company) throw new Refusal('Your company does not use this product.');
  return company;
}

export function formatMoney(cents: number, { currency }: Company): string {
  return new Intl.NumberFormat('en', { style: 'currency', currency }).format(cents / 100);
}
