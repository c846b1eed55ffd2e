import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { setMaxListeners } from 'node:events';
import { Database, messageOf, newId, Settings, type Sql, within } from '../platform/index.js';
import { claim, insertDeliveries, type NewDelivery, postpone, remove, renew } from './deliveries.js';
import type { Delivery, Notice, OwnNotices } from './notice.js';
import { DeliveryFailed, NotYet, type Receiver } from './receiver.js';

/** For each receiver, in each worker. */
const MOST_IN_FLIGHT = 16;
const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = { urgent: 10_000, other: 3_600_000 };
const LAST_DELIVERIES_MS = 2000;

/** Delivers each notice at least once, so a receiver must not mind a repeat. No receiver waits for another. */
@Injectable()
export class Outbox implements OnModuleDestroy {
  private readonly logger = new Logger(Outbox.name);
  private readonly receivers = new Map<string, Receiver>();
  private readonly inFlight = new Map<Delivery, Promise<void>>();
  private readonly stopping = new AbortController();
  private claiming: Promise<void> | undefined;
  private mayClaim: boolean;
  private wanted = false;

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {
    this.mayClaim = settings.role !== 'api';
    setMaxListeners(0, this.stopping.signal);
  }

  add(receiver: Receiver): void {
    this.receivers.set(receiver.name, receiver);
  }

  /** For Tercet's own notices. */
  receive<Type extends keyof OwnNotices>(
    type: Type,
    receive: (data: OwnNotices[Type], signal: AbortSignal) => Promise<void>,
    timing: Pick<Receiver, 'urgent' | 'delayMs'> = { urgent: true, delayMs: FIRST_WAIT_MS },
  ): void {
    const own = ({ data }: Delivery, signal: AbortSignal) => receive(data as OwnNotices[Type], signal);
    this.add({ name: type, types: [type], ...timing, receive: own });
  }

  /** The rows to write for these notices. A notice that nobody takes has none. */
  address(notices: Notice[]): NewDelivery[] {
    return notices.flatMap((notice) =>
      [...this.receivers.values()]
        .filter(({ types }) => types.includes(notice.type))
        .map(({ name: receiver, delayMs = 0 }) => ({
          ...notice,
          id: newId(),
          receiver,
          createdAt: new Date(),
          attempts: 0,
          delayMs,
        })),
    );
  }

  /** For what changes no run. */
  async write(sql: Sql, notice: Notice): Promise<void> {
    const deliveries = this.address([notice]);
    if (deliveries.length > 0) await sql.query(insertDeliveries('$1'), [JSON.stringify(deliveries)]);
  }

  /** For those that were just committed. It is only for speed: what is not delivered now falls due. */
  hurry(deliveries: Delivery[]): void {
    for (const delivery of deliveries) {
      if (this.receivers.get(delivery.receiver)?.urgent) this.begin(delivery);
      else this.claimSoon();
    }
  }

  /** Each worker calls it several times in a lease. It does not wait for any receiver. */
  async deliverDue(): Promise<void> {
    if (this.inFlight.size > 0) await renew(this.database, [...this.inFlight.keys()], this.settings.leaseMs);
    await this.claimDue();
  }

  async onModuleDestroy(): Promise<void> {
    this.mayClaim = false;
    await within(LAST_DELIVERIES_MS, Promise.all(this.inFlight.values()));
    this.stopping.abort();
  }

  private claimSoon(): void {
    this.claimDue().catch(() => undefined);
  }

  private claimDue(): Promise<void> {
    this.wanted = true;
    return (this.claiming ??= this.claimWhileWanted().finally(() => (this.claiming = undefined)));
  }

  private async claimWhileWanted(): Promise<void> {
    while (this.wanted && this.mayClaim) {
      this.wanted = false;
      const busy = [...this.inFlight.keys()];
      const roomOf = (name: string) =>
        Math.max(0, MOST_IN_FLIGHT - busy.filter(({ receiver }) => receiver === name).length);
      const room = new Map([...this.receivers.keys()].map((name) => [name, roomOf(name)]));
      const ids = busy.map(({ id }) => id);
      for (const delivery of await claim(this.database, room, ids, this.settings.leaseMs)) this.begin(delivery, true);
    }
  }

  private begin(delivery: Delivery, mayHaveMore = false): void {
    const done = this.deliver(delivery)
      .catch((error: unknown) =>
        this.logger.warn(`A delivery could not be recorded, and will be repeated: ${messageOf(error)}`),
      )
      .finally(() => {
        this.inFlight.delete(delivery);
        if (mayHaveMore) this.claimSoon();
      });
    this.inFlight.set(delivery, done);
  }

  private async deliver(delivery: Delivery): Promise<void> {
    const receiver = this.receivers.get(delivery.receiver)!;
    try {
      await receiver.receive(delivery, this.stopping.signal);
    } catch (error) {
      if (!this.stopping.signal.aborted) await this.fail(delivery, receiver, error);
      return;
    }
    await remove(this.database, delivery);
  }

  private async fail(delivery: Delivery, { name, urgent }: Receiver, cause: unknown): Promise<void> {
    const failure = cause instanceof DeliveryFailed ? cause : new DeliveryFailed("It threw. See the server's log.");
    const { retryAfterMs = 0, giveUp } = failure.advice;
    const longestMs = LONGEST_WAIT_MS[urgent ? 'urgent' : 'other'];
    const backOffMs = Math.min(FIRST_WAIT_MS * 2 ** delivery.attempts, longestMs) * (1 + Math.random() / 5);
    const goesOn = await postpone(this.database, delivery, {
      error: failure.message,
      waitMs: Math.max(backOffMs, Math.min(retryAfterMs, longestMs)),
      retryMs: urgent ? null : giveUp ? 0 : this.settings.limits.deliveryRetryMs,
    });
    if (cause instanceof NotYet) return;
    const next = goesOn ? 'will be tried again' : 'was given up';
    this.logger.warn(`The delivery of ${delivery.type} to ${name} failed, and ${next}: ${messageOf(cause)}`, {
      deliveryId: delivery.id,
    });
  }
}
