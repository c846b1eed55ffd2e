import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { TestTercet } from 'tercet/testing';
import { Order } from './order.entity.js';
import { OrdersModule } from './orders.module.js';

const tercet = await TestTercet.start({ modules: [OrdersModule] });
after(() => tercet.close());

void test('places an order once it is approved, and cancels it from its card', async () => {
  tercet.model.when('A coffee', { calls: [{ name: 'place_order', args: { product: 'coffee' } }] });
  const customer = tercet.user();
  const statuses = async () =>
    (await tercet.db.findBy(Order, { customerId: customer.caller.userId })).map(({ status }) => status);

  const paused = await customer.send('A coffee, please');
  assert.deepEqual(await statuses(), []);

  const { toolCalls } = await customer.approve(paused);
  assert.deepEqual(await statuses(), ['placed']);

  const card = await customer.press(toolCalls[0]!, 'cancel');
  assert.equal(card.text, 'Your order of coffee is cancelled.');
  assert.deepEqual(await statuses(), ['cancelled']);
});

void test('places one order wherever the run is interrupted', async () => {
  const report = await tercet.checkTool({
    tool: 'place_order',
    args: { product: 'tea' },
    countEffects: () => tercet.db.count(Order),
  });

  assert.deepEqual(report.problems, []);
});
