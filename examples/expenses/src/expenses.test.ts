import assert from 'node:assert/strict';
import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { TestTercet } from 'tercet/testing';
import { Claim } from './claims/claim.entity.js';
import { Payout } from './claims/payout.entity.js';
import { COMPANIES } from './companies.js';
import { expensesConfig } from './config.js';
import { createMailer, type Mail } from './mailer.js';
import { publishHelp, scheduleWeeklyReport } from './onboarding.js';

const secret = `whsec_${randomBytes(32).toString('base64')}`;
const mails: Mail[] = [];
const mailer = createMailer({ secret, linkTo: (id) => id, send: (mail) => void mails.push(mail) });
await once(mailer.listen(0, '127.0.0.1'), 'listening');
const url = `http://127.0.0.1:${(mailer.address() as AddressInfo).port}`;

const gone = new Set<string>();
const config = expensesConfig({
  mailer: { url, secret },
  rolesOf: ({ userId, roles }) => (gone.has(userId) ? undefined : roles),
});
const tercet = await TestTercet.start(config, { serve: true });
after(() => tercet.close().finally(() => mailer.close()));

/** A new person, who can `chat` in this process, or use the `api` as a frontend would. */
function person(org: string, ...roles: string[]) {
  const id = randomUUID();
  return { id, chat: tercet.user({ userId: id, tenantId: org, roles }), api: tercet.client({ sub: id, org, roles }) };
}

/** A message at which the scripted model makes this call. */
function toCall(name: string, args = {}): string {
  const text = randomUUID();
  tercet.model.when(text, { calls: [{ name, args }] });
  return text;
}

async function until<T>(read: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (const signal = AbortSignal.timeout(30_000); ; await sleep(50, undefined, { signal })) {
    const value = await read();
    if (value) return value;
  }
}

const toClaim = (cents: number) => toCall('submit_claim', { purpose: 'Taxi', cents });
const claimsOf = ({ id }: { id: string }) => tercet.db.find(Claim, { where: { userId: id }, order: { id: 'ASC' } });

async function unpaidClaim(org = 'acme', employee = person(org)) {
  const { toolCalls } = await employee.chat.approve(await employee.chat.send(toClaim(1800)));
  return { employee, call: toolCalls[0]!, id: (await claimsOf(employee))[0]!.id };
}

void test('the user approves a small claim, and can withdraw it', async () => {
  const { employee, call } = await unpaidClaim();

  const card = await employee.chat.press(call, 'withdraw');

  assert.match(card.text, /€18.00 for Taxi, withdrawn/);
});

void test("a large claim waits for a manager of the user's company, who is told by mail and lowers it", async () => {
  const [employee, manager, stranger] = [person('acme'), person('acme', 'manager'), person('globex', 'manager')];

  const run = await employee.chat.send(toClaim(45_000));
  const mail = await until(() => mails.find(({ text }) => text.startsWith(employee.id)));
  const approvalId = mail.text.split(' ').at(-1)!;
  assert.deepEqual([mail.tenantId, mail.toRoles, await claimsOf(employee)], ['acme', ['manager'], []]);

  await assert.rejects(employee.api.decideApproval({ approvalId, approve: true }), { code: 'FORBIDDEN' });
  await assert.rejects(stranger.api.decideApproval({ approvalId, approve: true }), { code: 'NOT_FOUND' });
  await manager.api.decideApproval({ approvalId, approve: true, editedArgs: { cents: 40_000 } });

  for await (const event of employee.api.followSession(run.sessionId, { after: 0 })) {
    if (event.__typename === 'RunFinished' && event.runId !== run.id) break;
  }
  const claims = await claimsOf(employee);
  assert.deepEqual(
    claims.map(({ cents, approvedBy }) => [cents, approvedBy]),
    [[40_000, manager.id]],
  );
});

void test('an approval comes too late for an employee who has left', async () => {
  const employee = person('acme');
  const { toolCalls } = await employee.chat.send(toClaim(45_000));
  const { approvalId } = toolCalls[0]!.card!.data as { approvalId: string };
  gone.add(employee.id);

  await person('acme', 'manager').api.decideApproval({ approvalId, approve: true });

  await until(async () => (await employee.api.tasks()).nodes.length === 0);
  assert.deepEqual(await claimsOf(employee), []);
});

void test('each company has a limit of its own', async () => {
  const statusAt = async (org: string) => (await person(org).chat.send(toClaim(10_000))).toolCalls[0]!.status;

  assert.deepEqual([await statusAt('acme'), await statusAt('globex')], ['PENDING', 'DEFERRED']);
});

void test('an allowance covers small claims until it is used up', async () => {
  const employee = person('acme');
  const { approvals } = await employee.chat.send(toClaim(1000));
  await employee.api.decideApproval({ approvalId: approvals[0]!.id, approve: true, standing: { maxAmount: 5000 } });

  assert.equal((await employee.chat.send(toClaim(3000))).toolCalls[0]!.status, 'SUCCEEDED');
  assert.equal((await employee.chat.send(toClaim(3000))).status, 'AWAITING_APPROVAL');
});

void test('only an accountant of the same company can pay a claim, and not their own', async () => {
  const accountant = person('acme', 'finance');
  const [{ id, employee }, own] = [await unpaidClaim(), await unpaidClaim('acme', accountant)];
  const refusalFor = async ({ chat }: typeof employee, id: number) =>
    (await chat.send(toCall('pay_claim', { id }), { agent: 'finance' })).toolCalls[0]!.card?.text;

  await assert.rejects(refusalFor(employee, id), { code: 'NOT_FOUND' });
  assert.equal((await employee.chat.send(toCall('pay_claim', { id }))).toolCalls[0]!.status, 'FAILED');
  assert.equal(await refusalFor(person('globex', 'finance'), id), `There is no claim ${id}.`);
  assert.equal(await refusalFor(accountant, own.id), 'Someone else must pay a claim that you made or approved.');
});

void test('a claim is paid once when two accountants approve at once', async () => {
  const { id, employee, call } = await unpaidClaim();
  const accountants = [person('acme', 'finance').chat, person('acme', 'finance').chat];
  const paused = await Promise.all(
    accountants.map((chat) => chat.send(toCall('pay_claim', { id }), { agent: 'finance' })),
  );

  const runs = await Promise.all(accountants.map((chat, at) => chat.approve(paused[at]!)));

  assert.deepEqual(runs.map(({ toolCalls }) => toolCalls[0]!.status).sort(), ['FAILED', 'SUCCEEDED']);
  assert.equal(await tercet.db.countBy(Payout, { claimId: id }), 1);
  await assert.rejects(employee.chat.press(call, 'withdraw'), /already been paid/);
});

void test('a claim is made once wherever its run is interrupted', async () => {
  const report = await tercet.checkTool({
    tool: 'submit_claim',
    args: { purpose: 'Interrupted', cents: 100 },
    caller: { tenantId: 'acme' },
    countEffects: () => tercet.db.countBy(Claim, { purpose: 'Interrupted' }),
  });

  assert.deepEqual(report.problems, []);
});

void test("an answer cites the help article of the user's own company", async () => {
  for (const org of COMPANIES.keys()) await publishHelp(person(org, 'admin').api, org);
  tercet.model.when('hotel', { calls: [{ name: 'search_knowledge', args: { query: 'hotel' } }], answer: 'See [1].' });

  for (const [org, limit] of [
    ['acme', /140 euros/],
    ['globex', /220 dollars/],
  ] as const) {
    const { api } = person(org);
    await until(async () => (await api.searchKnowledge('hotel')).length);
    const sources = [];
    for await (const event of api.follow((await api.send({ text: 'What may a hotel cost?' })).id)) {
      if (event.__typename === 'TextMessageEnd') sources.push(...event.sources);
    }
    assert.deepEqual(
      sources.map(({ document }) => document.title),
      ['Travel'],
    );
    assert.match(sources[0]!.text, limit);
  }
});

void test("an accountant has one weekly report, which lists the company's unpaid claims", async () => {
  const [accountant, company] = [person('globex', 'finance'), COMPANIES.get('globex')!];
  const [own, other] = [await unpaidClaim('globex'), await unpaidClaim('acme')];
  await scheduleWeeklyReport(accountant.api, company);
  await scheduleWeeklyReport(accountant.api, company);

  const [weekly, ...more] = await accountant.api.schedules();
  const due = new Date(weekly!.nextAt!).toLocaleString('en', {
    timeZone: company.timeZone,
    weekday: 'long',
    hour: 'numeric',
  });
  assert.match(due, /^Monday,? 9\sAM$/);
  assert.equal(more.length, 0);

  tercet.model.when(weekly!.text, { calls: [{ name: 'list_unpaid_claims' }] });
  const { text } = (await accountant.chat.send(weekly!.text, { agent: weekly!.agent })).toolCalls[0]!.card!;
  assert.deepEqual([text.includes(own.employee.id), text.includes(other.employee.id)], [true, false]);
});

void test("a user who has spent the day's budget is refused, and a colleague is not", async () => {
  const spender = person('acme');
  tercet.model.when('A long one', () => ({ text: 'Done.', usage: { inputTokens: 1_000_000, outputTokens: 1 } }));
  await spender.chat.send('A long one');

  await assert.rejects(spender.api.send({ text: 'One more' }), { code: 'BUDGET_EXCEEDED' });
  assert.equal((await person('acme').chat.send('Hello')).status, 'COMPLETED');
});

void test('a token with no company, and a webhook with no signature, are refused', async () => {
  await assert.rejects(tercet.client({ sub: 'admin', roles: ['admin'] }).sessions(), { code: 'UNAUTHENTICATED' });
  assert.equal((await fetch(url, { method: 'POST', body: '{}' })).status, 401);
});
