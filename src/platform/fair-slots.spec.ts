import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { FairSlots } from './fair-slots.js';

/** Each claim is "tenant/user", and holds its slot until it is finished. */
function stand(capacity: number, reserve: number) {
  const slots = new FairSlots(capacity, reserve);
  const running: { who: string; finish: () => void }[] = [];
  const claim = (who: string, times = 1, signal?: AbortSignal) => {
    const [tenantId, userId] = who.split('/');
    const work = () => new Promise<void>((finish) => running.push({ who, finish }));
    return Promise.all(Array.from({ length: times }, () => slots.run({ tenantId, userId }, work, signal)));
  };
  const finish = (index = 0) => (running.splice(index, 1)[0]!.finish(), nextTurn());
  return { claim, finish, running, held: (who: string) => running.filter((each) => each.who.startsWith(who)).length };
}

it('lets one tenant use all of an idle system, and another begin at once', () => {
  const { claim, held } = stand(8, 2);
  void claim('busy/a', 100);
  void claim('quiet/a');

  expect([held('busy'), held('quiet')]).toEqual([8, 1]);
});

it.each([
  ['tenants, however many users each has', ['a/1', 'a/2', 'a/3'], 'b/1'],
  ['users with no tenant', ['/a'], '/b'],
  ["a tenant's users", ['a/1'], 'a/2'],
])('comes to equal shares between %s', async (_, early, late) => {
  const { claim, finish, held } = stand(8, 0);
  for (const who of [...early, late]) void claim(who, 100);

  for (let round = 0; round < 16; round++) await finish();

  expect(held(late)).toBe(4);
});

it("keeps some of the reserve from a busy tenant's many users", () => {
  const { claim, held } = stand(8, 4);
  for (let user = 0; user < 50; user++) void claim(`busy/${user}`);
  void claim('quiet/a');

  expect([held('busy'), held('quiet')]).toEqual([10, 1]);
});

it('forgets one who stops waiting', async () => {
  const { claim, finish, running } = stand(1, 0);
  const waiting = new AbortController();
  void claim('a/1');
  const givenUp = claim('b/1', 1, waiting.signal);

  waiting.abort(new Error('No longer'));

  await expect(givenUp).rejects.toThrow('No longer');
  await finish();
  expect(running).toEqual([]);
});

it('never passes its bound, never idles while someone waits, and serves everyone', async () => {
  const step = fc.oneof(fc.constantFrom('a/1', 'a/2', 'b/1', '/1', '/2'), fc.nat());
  const property = fc.asyncProperty(
    fc.integer({ min: 1, max: 5 }),
    fc.nat(3),
    fc.array(step, { maxLength: 60, size: 'max' }),
    async (capacity, reserve, steps) => {
      const { claim, finish, running } = stand(capacity, reserve);
      let open = 0;
      for (const each of [...steps, ...steps.map(() => 0)]) {
        if (typeof each === 'string') {
          void claim(each);
          open++;
        } else if (running.length > 0) {
          await finish(each % running.length);
          open--;
        }
        expect(running.length).toBeLessThanOrEqual(capacity + reserve);
        expect(running.length).toBeGreaterThanOrEqual(Math.min(capacity, open));
      }
      expect(open).toBe(0);
    },
  );

  await fc.assert(property, { seed: 1, numRuns: 100 });
});

it('has a slot to spare for anyone while half are free, and after that only for a newcomer beside one busy tenant', () => {
  const slots = new FairSlots(4, 1);
  const [noisy, quiet] = ['noisy', 'quiet'].map((tenantId) => ({ tenantId, userId: 'u' }));
  const hold = (claimant) => void slots.run(claimant, () => new Promise(() => undefined));
  const spare = () => [noisy, quiet].map((claimant) => slots.hasSpareFor(claimant));

  hold(noisy);
  expect(spare()).toEqual([true, true]);
  for (let more = 0; more < 5; more++) hold(noisy);
  expect(spare()).toEqual([false, true]);
  hold({ tenantId: 'third', userId: 'u' });
  expect(spare()).toEqual([false, false]);
});
