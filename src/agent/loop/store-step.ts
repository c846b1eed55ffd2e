import { Injectable } from '@nestjs/common';
import { Settings, TercetError } from '../../platform/index.js';
import { lockSession, type ToolCall, toPayload } from '../../sessions/index.js';
import { BlobsService, BlobSweeper, type StoredBlob } from '../../storage/index.js';
import { takeImages } from '../../tools/index.js';
import { putImage } from '../results/result-image.js';
import { type Payload, splitResult } from '../results/split-result.js';
import type { StoringCall } from '../results/stored-result-card.js';
import type { Ending } from '../transitions/call-endings.js';
import { settleResult } from '../transitions/results.js';
import type { HeldRun } from '../worker/held-run.js';

/** What a row does not hold. */
interface Rest {
  payload?: Payload;
  images: Buffer[];
}

/** Moves a large result, and images, to storage once the call is committed as done, so no failure here can repeat it. */
@Injectable()
export class StoreStep {
  /** By call id. A result is only here until it is stored: the worker that takes over after a crash finds nothing. */
  private readonly waiting = new WeakMap<HeldRun, Map<string, Rest>>();

  constructor(
    private readonly blobs: BlobsService,
    private readonly sweeper: BlobSweeper,
    private readonly settings: Settings,
  ) {}

  /** The ending to record. It has no images and only the beginning of a large result, and the rest waits for `store`. */
  shorten(held: HeldRun, call: ToolCall, ending: Ending): Ending {
    if (ending.status !== 'SUCCEEDED') return ending;
    const { card: whole, images } = takeImages(ending.card);
    const { card, payload } = splitResult(call, whole, this.settings.limits.inlineResultBytes);
    if (payload || images.length > 0) {
      this.waiting.set(held, (this.waiting.get(held) ?? new Map<string, Rest>()).set(call.id, { payload, images }));
    }
    return { ...ending, card: images.length > 0 ? { ...card, imageIds: null } : card };
  }

  async store(held: HeldRun, call: StoringCall): Promise<void> {
    const { payload, images = [] } = this.waiting.get(held)?.get(call.id) ?? {};
    this.waiting.get(held)?.delete(call.id);
    await held.commit();

    const [data, ...pictures] = await Promise.all([
      payload && this.upload(this.blobs.put({ folder: 'results', ...payload }, held.lost)),
      ...images.map((image) => this.upload(putImage(image, this.blobs, this.settings.limits, held.lost))),
    ]);
    const blobs = [data, ...pictures].filter((blob) => blob !== undefined);
    if (blobs.length === 0) return settleResult(held.record, call, null);
    try {
      await this.attach(held, call, blobs, data);
    } catch (error) {
      await Promise.all(blobs.map((blob) => this.blobs.abandon(blob)));
      await this.sweeper.eraseNow();
      throw error;
    }
  }

  private async upload(putting: Promise<StoredBlob>): Promise<StoredBlob | undefined> {
    try {
      return await putting;
    } catch (error) {
      void this.sweeper.eraseNow();
      if (error instanceof TercetError) return undefined;
      throw error;
    }
  }

  /** All the `blobs` but `data` are images. */
  private attach(held: HeldRun, call: StoringCall, blobs: StoredBlob[], data: StoredBlob | undefined): Promise<void> {
    return held.commitWith(async (transaction) => {
      // The session before the blobs, in the order that a deletion locks them.
      const session = await lockSession(transaction, call.sessionId);
      const claimed: StoredBlob[] = [];
      for (const blob of blobs)
        if (session && (await this.blobs.claim(transaction, blob, session.id))) claimed.push(blob);
      const imageIds = claimed.filter((blob) => blob !== data).map(({ id }) => id);
      settleResult(held.record, call, data && claimed.includes(data) ? toPayload(data) : null, imageIds);
    });
  }
}
