import { Injectable } from '@nestjs/common';
import { Settings, TercetError } from '../../platform/index.js';
import { lockSession, type ToolCall, toPayload } from '../../sessions/index.js';
import { BlobsService, BlobSweeper, type StoredBlob } from '../../storage/index.js';
import { type Payload, splitResult } from '../results/split-result.js';
import type { StoringCall } from '../results/stored-result-card.js';
import type { Ending } from '../transitions/call-endings.js';
import { settleResult } from '../transitions/results.js';
import type { HeldRun } from '../worker/held-run.js';

/** Moves a large result to storage once its call has been committed as done, so no failure here can repeat the call. */
@Injectable()
export class StoreStep {
  /** By call id. A result is only here until it is stored: the worker that takes over after a crash finds nothing. */
  private readonly waiting = new WeakMap<HeldRun, Map<string, Payload>>();

  constructor(
    private readonly blobs: BlobsService,
    private readonly sweeper: BlobSweeper,
    private readonly settings: Settings,
  ) {}

  /** The ending to record. Of a large result it has only the beginning, and the whole waits for `store`. */
  shorten(held: HeldRun, call: ToolCall, ending: Ending): Ending {
    if (ending.status !== 'SUCCEEDED') return ending;
    const { card, payload } = splitResult(call, ending.card, this.settings.limits.inlineResultBytes);
    if (payload) this.waiting.set(held, (this.waiting.get(held) ?? new Map<string, Payload>()).set(call.id, payload));
    return { ...ending, card };
  }

  async store(held: HeldRun, call: StoringCall): Promise<void> {
    const payload = this.waiting.get(held)?.get(call.id);
    this.waiting.get(held)?.delete(call.id);
    await held.commit();

    const blob = payload && (await this.upload(held, payload));
    if (!blob) return settleResult(held.record, call, null);
    try {
      await this.attach(held, call, blob);
    } catch (error) {
      await this.blobs.abandon(blob);
      await this.sweeper.eraseNow();
      throw error;
    }
  }

  private async upload(held: HeldRun, payload: Payload): Promise<StoredBlob | undefined> {
    try {
      return await this.blobs.put({ folder: 'results', ...payload }, held.lost);
    } catch (error) {
      void this.sweeper.eraseNow();
      if (error instanceof TercetError) return undefined;
      throw error;
    }
  }

  private attach(held: HeldRun, call: StoringCall, blob: StoredBlob): Promise<void> {
    return held.commitWith(async (transaction) => {
      // The session before the blob, in the order that a deletion locks them.
      const session = await lockSession(transaction, call.sessionId);
      const claimed = session && (await this.blobs.claim(transaction, blob, session.id));
      settleResult(held.record, call, claimed ? toPayload(blob) : null);
    });
  }
}
