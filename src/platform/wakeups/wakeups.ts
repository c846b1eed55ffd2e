import { Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { Settings } from '../config/settings.js';
import { DedicatedConnection } from '../database/dedicated-connection.js';
import { newId } from '../database/ids.js';
import { Repeater } from '../time/repeater.js';

const CHANNEL = 'tercet';
const GATHER_MS = 15;
/** A payload holds 8,000 bytes. */
const PAYLOAD_CHARS = 7900;

/**
 * Tells the other processes that something about a session or a run was committed. A wake-up can be lost, so each
 * listener also has a slow poll. `connected` is emitted whenever listening begins, for them to catch up.
 */
@Injectable()
export class Wakeups
  extends EventEmitter<{ wake: [id: string]; connected: [] }>
  implements OnApplicationBootstrap, OnApplicationShutdown
{
  private readonly self = newId();
  private readonly unsent = new Set<string>();
  private sending: Promise<void> | undefined;
  private readonly connection: DedicatedConnection;
  private readonly keepListening = new Repeater('Wakeups', 2000, () => this.connection.query('SELECT 1'));

  constructor(settings: Settings) {
    super();
    this.connection = new DedicatedConnection(settings, 'tercet wake-ups', async (client) => {
      client.on('notification', ({ payload }) => this.receive(payload ?? ''));
      await client.query(`LISTEN ${CHANNEL}`);
      this.emit('connected');
    });
  }

  onApplicationBootstrap(): void {
    this.keepListening.start();
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.keepListening.stop(), this.sending]);
    this.connection.close();
  }

  /** `id` is short ASCII text with no comma. Call it after the commit: a NOTIFY inside a transaction makes all such transactions commit one at a time. */
  wakeOthers(id: string): void {
    this.unsent.add(id);
    this.sending ??= this.send();
  }

  private async send(): Promise<void> {
    // After what the commit means for this process: its own readers, and the run's next step.
    await nextTurn();
    while (this.unsent.size > 0) {
      let payload = this.self;
      for (const id of this.unsent) {
        if (payload.length + id.length >= PAYLOAD_CHARS) break;
        payload += `,${id}`;
        this.unsent.delete(id);
      }
      const isBehind = this.unsent.size > 0;
      await this.connection.query(`SELECT pg_notify('${CHANNEL}', $1)`, [payload]).catch(() => undefined);
      if (!isBehind) await sleep(GATHER_MS);
    }
    this.sending = undefined;
  }

  private receive(payload: string): void {
    const [sender, ...ids] = payload.split(',');
    if (sender !== this.self) for (const id of ids) this.emit('wake', id);
  }
}
