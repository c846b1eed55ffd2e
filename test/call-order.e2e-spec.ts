import { describe, expect, it } from '@jest/globals';
import { useTercet } from './support/index.js';
import { executedBy, order, SHOP, text } from './support/shop.js';

const tercet = useTercet({ config: SHOP });
const statuses = (run) => run.toolCalls.map(({ status }) => status);

describe('the calls of one reply', () => {
  const calls = [text('before'), order('bell'), text('confirmed'), { name: 'stock' }];

  it('let only reads overtake a write that waits for approval', async () => {
    const alice = tercet.user();
    tercet.model.when('approved order', { calls });

    const paused = await alice.sendUntilPaused('approved order');
    expect(statuses(paused)).toEqual(['SUCCEEDED', 'PENDING', 'PENDING', 'SUCCEEDED']);
    expect(paused.approvals).toHaveLength(1);
    await alice.approve(paused);
    await alice.waitForEnd(paused);

    expect(await executedBy(alice, tercet)).toEqual(['send_text before', 'place_order bell', 'send_text confirmed']);
  });

  it('send no confirmation of an order that was rejected', async () => {
    const alice = tercet.user();
    tercet.model.when('rejected order', { calls });

    const paused = await alice.sendUntilPaused('rejected order');
    await alice.reject(paused);
    const run = await alice.waitForEnd(paused);

    expect(run.toolCalls[2]).toMatchObject({
      status: 'NOT_RUN',
      card: { text: expect.stringContaining('place_order') },
    });
    expect(await executedBy(alice, tercet)).toEqual(['send_text before']);
  });

  it('send none of an order that failed, or was never valid', async () => {
    const alice = tercet.user();
    const invalid = { name: 'place_order', args: {} };
    tercet.model.when('bad orders', {
      calls: [
        [invalid, text('one')],
        [{ name: 'placeOrder', args: {} }, text('three')],
        [order('impossible'), text('two')],
      ],
    });

    const paused = await alice.sendUntilPaused('bad orders');
    await alice.approve(paused);

    expect(statuses(await alice.waitForEnd(paused))).toEqual([
      'FAILED',
      'NOT_RUN',
      'FAILED',
      'NOT_RUN',
      'FAILED',
      'NOT_RUN',
    ]);
    expect(await executedBy(alice, tercet)).toEqual([]);
  });

  it('still run a write that the user approved beside one that they rejected', async () => {
    const alice = tercet.user();
    tercet.model.when('two orders', { calls: [order('bell'), order('lamp')] });

    const paused = await alice.sendUntilPaused('two orders');
    await alice.decide(
      paused,
      paused.approvals.map(({ id }, index) => ({ approvalId: id, approve: index === 1 })),
    );
    await alice.waitForEnd(paused);

    expect(await executedBy(alice, tercet)).toEqual(['place_order lamp']);
  });
});

it("asks just once more when the caller's attributes have changed the preview", async () => {
  const before = tercet.user({ claims: { currency: 'EUR' } });
  const after = tercet.user({ userId: before.id, claims: { currency: 'KRW' } });
  tercet.model.when('moved abroad', { calls: [order('bell')] });

  const paused = await before.sendUntilPaused('moved abroad');
  await after.approve(paused);
  const again = await after.waitForPause(paused);
  expect(again.approvals.map(({ preview }) => preview.data.currency)).toEqual(['EUR', 'KRW']);
  await after.approve(again);

  expect(statuses(await after.waitForEnd(again))).toEqual(['SUCCEEDED']);
});
