import { type Caller, defineConfig, type TercetConfig, type Webhook } from 'tercet';
import { ClaimsModule } from './claims/claims.module.js';
import { COMPANIES, companyOf, formatMoney } from './companies.js';

const TOKENS_PER_USER_AND_DAY = 1_000_000;

export interface Services {
  /** Hears of each request for approval. */
  mailer: Pick<Webhook, 'url' | 'secret'>;
  /** A person's roles today, or nothing if they have left the company. */
  rolesOf(this: void, caller: Caller): string[] | undefined;
}

/** All that Tercet is told about the product. */
export function expensesConfig({ mailer, rolesOf }: Services): TercetConfig {
  return defineConfig({
    instructions: 'You work in an expenses app. Tools take and give amounts in cents. Keep your answers short.',
    modules: [ClaimsModule],
    calendar: false,
    knowledge: true,
    webhooks: [{ ...mailer, events: ['approval.requested'] }],

    // A token with no company is refused, since an admin without a tenant would oversee all of them.
    identify: ({ sub, org, roles }) =>
      typeof org === 'string' && COMPANIES.has(org)
        ? { userId: sub, tenantId: org, roles, admin: [roles].flat().includes('admin') }
        : undefined,

    // A manager's decision and the weekly report come long after the user's last token.
    refreshCaller(caller) {
      const roles = rolesOf(caller);
      return roles && { ...caller, roles };
    },

    agents: {
      default: ({ caller }) => {
        const company = companyOf(caller);
        return {
          description: 'Submits your expenses, and answers questions about the rules.',
          instructions:
            `The user works for ${company.name}. Claims above ${formatMoney(company.ownLimitCents, company)} go to a manager. ` +
            'For a question about the rules, search the help articles.',
          tools: ['submit_claim', 'list_my_claims', 'search_knowledge'],
        };
      },
      // To everyone else this agent does not exist, and neither do its tools.
      finance: ({ caller }) =>
        caller.roles.includes('finance')
          ? { description: 'Pays the claims of the whole company.', tools: ['list_unpaid_claims', 'pay_claim'] }
          : undefined,
    },

    budgets: (caller) => [
      { scope: 'tenant', per: 'month', tokens: companyOf(caller).tokensPerMonth },
      { scope: 'user', per: 'day', tokens: TOKENS_PER_USER_AND_DAY },
    ],
  });
}
