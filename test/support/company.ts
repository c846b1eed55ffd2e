import { randomUUID } from 'node:crypto';
import type { Env } from './cli.js';
import { APPROVAL } from './fields.js';
import { Outside } from './fleet/outside.js';
import { until } from './until.js';
import { useTercet } from './use-tercet.js';
import type { User } from './user.js';

type Call = { name: string; args: { key: string } & Record<string, unknown> };

export const REQUEST = `${APPROVAL} toolName requestedBy approvers { roles users } editable mayStand afterUntrusted`;

export const call = (name: string, cents?: number, more = {}): Call => ({
  name,
  args: { key: randomUUID(), cents, ...more },
});

/** A server on `fixtures/company.config.mjs`, with the world that its tools act on. */
export function useCompany(env: () => Env | Promise<Env> = () => ({})) {
  let outside: Outside;
  const tercet = useTercet(async ({ sql }) => {
    outside = await Outside.start();
    await sql('CREATE TABLE effect (key text NOT NULL)');
    const own = { OUTSIDE_URL: outside.url, TERCET_LEASE_MS: '4000', TERCET_CONCURRENCY: '100' };
    return { config: 'test/fixtures/company.config.mjs', env: { ...own, ...(await env()) } };
  });

  return Object.assign(tercet, {
    outside: () => outside,

    /** People of a new tenant. */
    staff(this: void) {
      const tenant = `tenant-${randomUUID()}`;
      const person = (roles: string[] = [], more = {}) => tercet.user({ claims: { tenant, roles }, ...more });
      const [maria, mark] = [person(['manager']), person(['manager'])];
      return { tenant, person, alice: person(), maria, mark, admin: person([], { admin: true }) };
    },

    /** The message at which the model makes these calls: in one reply, or a list in each. */
    toCall(this: void, ...calls: Call[] | Call[][]): string {
      const text = `Do ${randomUUID()}`;
      tercet.model.when(text, { calls, answer: 'Answered.' });
      return text;
    },

    /** The visits of the tool that was given this call. */
    effectsOf: ({ args }: Call) => outside.visitsFor(String(args.key)),
  });
}

export async function inboxOf(user: User) {
  return (await user.gql(`{ approvalsToDecide { nodes { ${REQUEST} } } }`)).approvalsToDecide.nodes;
}

export async function decide(user: User, { id }: { id: string }, decision: Record<string, unknown> = {}) {
  const mutation = `mutation ($input: DecisionInput!) { decideApproval(input: $input) { ${REQUEST} } }`;
  return (await user.gql(mutation, { input: { approvalId: id, approve: true, ...decision } })).decideApproval;
}

export async function standingOf(user: User) {
  const fields = 'id toolName callsUsed amountUsed maxCalls maxAmount expiresAt';
  return (await user.gql(`{ standingApprovals { ${fields} } }`)).standingApprovals;
}

/** The runs of the session that nobody typed. */
export async function followUpsIn(user: User, { sessionId }: { sessionId: string }) {
  const query = `query ($id: ID!) { session(id: $id) { messages(last: 200) { nodes { role run { id trigger } } } } }`;
  const { nodes } = (await user.gql(query, { id: sessionId })).session.messages;
  return nodes.filter(({ role }: { role: string }) => role === 'SYSTEM').map(({ run }: { run: unknown }) => run);
}

export async function waitForFollowUp(user: User, run: { sessionId: string }) {
  return user.waitForEnd(await until(async () => (await followUpsIn(user, run))[0], { what: () => 'a follow-up' }));
}
