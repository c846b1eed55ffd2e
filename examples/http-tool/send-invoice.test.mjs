import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { after, test } from 'node:test';
import { TestTercet } from 'tercet/testing';
import { startBillingApi } from './billing-api.mjs';
import config from './tercet.config.mjs';

process.env.BILLING_SECRET = randomUUID();
const billing = await startBillingApi(process.env.BILLING_SECRET);
process.env.BILLING_URL = billing.url;

const tercet = await TestTercet.start(config);
tercet.model.when('Send invoice 7', { calls: [{ name: 'send_invoice', args: { id: '7' } }] });

after(async () => {
  await tercet.close();
  billing.close();
});

void test('sends the invoice once its owner approves', async () => {
  const owner = tercet.user({ userId: 'user-1' });

  const paused = await owner.send('Send invoice 7');
  assert.equal(paused.approvals[0].preview.text, 'Send invoice 7 to customer@example.com?');
  assert.equal(billing.sent.size, 0);

  const done = await owner.approve(paused);
  assert.equal(done.toolCalls[0].status, 'SUCCEEDED');
  assert.equal(billing.sent.size, 1);
});

void test("cannot send someone else's invoice", async () => {
  const run = await tercet.user({ userId: 'user-2' }).send('Send invoice 7');

  assert.equal(run.toolCalls[0].card.text, 'There is no such invoice.');
});

void test('sends one mail wherever the run is interrupted', async () => {
  const report = await tercet.checkTool({
    tool: 'send_invoice',
    args: { id: '7' },
    caller: { userId: 'user-1' },
    countEffects: () => billing.sent.size,
  });

  assert.deepEqual(report.problems, []);
});
