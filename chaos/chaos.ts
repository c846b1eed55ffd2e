import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from '@jest/globals';
import { Fleet, startOwnPostgres } from '../test/support/fleet/index.js';
import { until } from '../test/support/index.js';
import { checkInvariants } from '../test/support/invariants.js';
import { WebhookReceiver } from '../test/support/webhook-receiver.js';
import { Client } from './client.js';
import { planFrom } from './plan.js';
import { Saboteur } from './saboteur.js';
import { tally, tallyWebhooks } from './tally.js';

const MOST_UNDER_WAY = 60;

const { seed, queue, runs, rounds } = planFrom(process.env);
const timeoutMs = 180_000 + rounds.length * 15_000 + runs * 300;

async function chaos(): Promise<void> {
  const postgres = await startOwnPostgres();
  const receiver = await WebhookReceiver.start();
  // Every tenth try is refused, so that some deliveries are waiting for their next whenever a strike comes.
  const taken = new Set<string>();
  receiver.reply = ({ id }) => (receiver.tries.length % 10 === 0 ? { status: 503 } : void taken.add(id));
  const WEBHOOKS = JSON.stringify([{ url: receiver.url, secret: receiver.secret }]);
  const fleet = await new Fleet(queue, { WEBHOOKS }).open(postgres);
  fleet.paceMs = 30;
  const start = (role: 'api' | 'worker', length: number) =>
    Promise.all(Array.from({ length }, () => fleet.start(role)));
  const [apis, workers] = await Promise.all([start('api', 2), start('worker', 3)]);
  const saboteur = new Saboteur({ apis, workers, postgres, valkey: fleet.valkey });

  const began = Date.now();
  const clients: Client[] = [];
  const underWay = new Set<Promise<unknown>>();
  for (const round of rounds) {
    await until(() => underWay.size < MOST_UNDER_WAY, { timeoutMs });
    for (const errand of round.errands) {
      const client = new Client(errand, apis);
      fleet.outside.on(client.key, ({ pid }) => {
        saboteur.noticeTool(pid);
        return sleep(errand.toolMs);
      });
      const going: Promise<unknown> = client.go().then(() => underWay.delete(going));
      underWay.add(going);
      clients.push(client);
    }
    await saboteur.play(round);
  }
  await Promise.all(underWay);
  const exited = await saboteur.standDown();

  await until(async () => (await fleet.sql('SELECT FROM tercet.outbox')).length === 0);
  const told = await tallyWebhooks(fleet, receiver, taken);
  const { errors, ...ran } = await tally(fleet, clients);
  const [broken, seen] = [
    { ...ran.broken, ...told.broken },
    { ...ran.seen, ...told.seen },
  ];
  const seconds = Math.round((Date.now() - began) / 1000);
  const figures = Object.entries({ seed, queue, runs, seconds, ...saboteur.done, ...seen, ...broken });
  process.stdout.write(figures.map(([name, value]) => `${name.padEnd(22)}${value}\n`).join(''));
  for (const error of errors) process.stdout.write(`A run failed with: ${error}\n`);

  const failures = clients.flatMap(({ failure }) => (failure instanceof Error ? [failure.message] : [])).slice(0, 5);
  const none = Object.fromEntries(Object.keys(broken).map((name) => [name, 0]));
  expect({ ...broken, failures, exited }).toEqual({ ...none, failures: [], exited: [] });
  expect(seen.runsTakenOver).toBeGreaterThan(0);
  await checkInvariants(fleet);
}

it(`keeps the promise for ${runs} approved runs through ${rounds.length} kills and freezes`, chaos, timeoutMs);
