import { expect, it } from '@jest/globals';
import { Fleet } from '../test/support/fleet/index.js';
import { type Server, tempDir, until } from '../test/support/index.js';
import { checkInvariants } from '../test/support/invariants.js';
import { WebhookReceiver } from '../test/support/webhook-receiver.js';
import { ErrandRunner } from './errands.js';
import type { Host } from './host.js';
import { planFrom } from './plan.js';
import { Saboteur } from './saboteur.js';
import { type Setup, SETUPS } from './setups.js';
import { tally, tallyWebhooks } from './tally.js';

const MOST_UNDER_WAY = 100;

const { seed, queue, setup: setupName, runs, rounds } = planFrom(process.env);
const timeoutMs = 300_000 + rounds.length * 15_000 + runs * 300;

async function chaos(): Promise<void> {
  const setup: Setup = await SETUPS[setupName]();
  const receiver = await WebhookReceiver.start();
  // Every tenth delivery is refused at first, so that some are waiting for their next try whenever a strike comes.
  const [taken, refused] = [new Set<string>(), new Set<string>()];
  receiver.reply = ({ id }) => {
    if (receiver.tries.length % 10 !== 0 || refused.has(id)) return void taken.add(id);
    refused.add(id);
    return { status: 503 };
  };
  const fleet = await new Fleet(queue, {
    ...setup.env,
    WEBHOOKS: JSON.stringify([{ url: receiver.url, secret: receiver.secret }]),
    AGENTS: JSON.stringify({ default: { delegates: ['finance'] }, finance: {} }),
    LIMITS: JSON.stringify({ eventPackingMs: 3000 }),
    TASKS: '1',
    TERCET_POOL_SIZE: '12',
    // Processes are started hundreds of times.
    NODE_COMPILE_CACHE: tempDir(),
  }).open(setup.database);

  const hosts = new Map<Server, Host>();
  const start = async (role: 'all' | 'api' | 'worker') => {
    const host = setup.newHost?.(fleet.valkey?.port);
    const server = await fleet.start(role, { HOST: host?.address }, undefined, host?.launcher);
    if (host) hosts.set(server, host);
    return server;
  };
  // One process both takes requests and works, and so begins runs without the queue.
  const [both, api, ...others] = await Promise.all([start('all'), start('api'), start('worker'), start('worker')]);
  const [apis, workers] = [
    [both, api],
    [both, ...others],
  ];
  const saboteur = new Saboteur({ apis, workers, hosts, setup, valkey: fleet.valkey });

  const began = Date.now();
  const runners: ErrandRunner[] = [];
  const underWay = new Set<Promise<unknown>>();
  for (const round of rounds) {
    // A paced answer takes several commits, so a strike can land in the middle of it.
    fleet.paceMs = round.kills ? 30 : 0;
    await until(() => underWay.size < MOST_UNDER_WAY, { timeoutMs });
    for (const errand of round.errands) {
      const runner = new ErrandRunner(errand, { fleet, apis, onTool: (pid) => saboteur.noticeTool(pid) });
      const going: Promise<unknown> = runner.go().then(() => underWay.delete(going));
      underWay.add(going);
      runners.push(runner);
    }
    await saboteur.play(round);
    fleet.model.requests.length = 0;
  }
  const exited = await saboteur.standDown();
  await Promise.all(underWay);

  const isDelivered = async () => (await fleet.sql('SELECT FROM tercet.outbox')).length === 0;
  // What is still there by then counts as missing.
  await until(isDelivered, { timeoutMs: 120_000 }).catch(() => undefined);
  const told = await tallyWebhooks(fleet, receiver, taken);
  const { errors, ...ran } = await tally(fleet, runners);
  const [broken, seen] = [
    { ...ran.broken, ...told.broken },
    { ...ran.seen, ...told.seen },
  ];
  const seconds = Math.round((Date.now() - began) / 1000);
  const figures = Object.entries({ seed, queue, setup: setupName, seconds, ...saboteur.done, ...seen, ...broken });
  process.stdout.write(figures.map(([name, value]) => `${name.padEnd(22)}${value}\n`).join(''));
  for (const error of errors) process.stdout.write(`A run failed with: ${error}\n`);

  const failures = runners.flatMap(({ failure }) => (failure instanceof Error ? [failure.message] : [])).slice(0, 5);
  const none = Object.fromEntries(Object.keys(broken).map((name) => [name, 0]));
  expect({ ...broken, failures, exited }).toEqual({ ...none, failures: [], exited: [] });
  // Otherwise the zeros would mean little.
  const { packedLogs, tasks, callsPaidByAllowance, toolsRunAgainSafely, outcomesUnknown } = seen;
  expect([packedLogs, tasks, callsPaidByAllowance, toolsRunAgainSafely + outcomesUnknown]).not.toContain(0);
  expect(seen.runsStruckOut).toBeLessThanOrEqual(seen.runs / 100);
  await checkInvariants(fleet);
}

it(`keeps the promise for ${runs} runs through ${rounds.length} strikes`, chaos, timeoutMs);
