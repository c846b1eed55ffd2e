import { Injectable } from '@nestjs/common';
import { Settings, TercetError } from '../../platform/index.js';
import { lockSession, type ToolCall, toPayload } from '../../sessions/index.js';
import { BlobsService, BlobSweeper, type StoredBlob } from '../../storage/index.js';
import { takeImages } from '../../tools/index.js';
import type { CallResult } from '../calls/call-results.js';
import { putImage } from '../results/result-image.js';
import { type Payload, splitResult } from '../results/split-result.js';
import type { StoringCall } from '../results/stored-result-card.js';
import { recordStoredResult } from '../transitions/calls.js';
import type { LeasedRun } from '../worker/leased-run.js';

/** What a row does not hold. */
interface Rest {
  payload?: Payload;
  images: Buffer[];
}

/** Moves a large result, and images, to storage once the call is committed as done, so no failure here can repeat it. */
@Injectable()
export class StoreStep {
  /** By call id. A result is only here until it is stored: the worker that takes over after a crash finds nothing. */
  private readonly waiting = new WeakMap<LeasedRun, Map<string, Rest>>();

  constructor(
    private readonly blobs: BlobsService,
    private readonly sweeper: BlobSweeper,
    private readonly settings: Settings,
  ) {}

  /** The result to record. It has no images and only the beginning of a large result, and the rest waits for `store`. */
  shorten(leased: LeasedRun, call: ToolCall, result: CallResult): CallResult {
    if (result.status !== 'SUCCEEDED') return result;
    const { card: whole, images } = takeImages(result.card);
    const { card, payload } = splitResult(call, whole, this.settings.limits.inlineResultBytes);
    if (payload || images.length > 0) {
      this.waiting.set(leased, (this.waiting.get(leased) ?? new Map<string, Rest>()).set(call.id, { payload, images }));
    }
    return { ...result, card: images.length > 0 ? { ...card, imageIds: null } : card };
  }

  async store(leased: LeasedRun, call: StoringCall): Promise<void> {
    const { payload, images = [] } = this.waiting.get(leased)?.get(call.id) ?? {};
    this.waiting.get(leased)?.delete(call.id);
    await leased.commit();

    const [data, ...pictures] = await Promise.all([
      payload && this.upload(this.blobs.put({ folder: 'results', ...payload }, leased.lost)),
      ...images.map((image) =>
        this.upload(putImage(image, leased.record.run, this.blobs, this.settings.limits, leased.lost)),
      ),
    ]);
    const blobs = [data, ...pictures].filter((blob) => blob !== undefined);
    if (blobs.length === 0) return recordStoredResult(leased.record, call, null);
    try {
      await this.attach(leased, call, blobs, data);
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
  private attach(
    leased: LeasedRun,
    call: StoringCall,
    blobs: StoredBlob[],
    data: StoredBlob | undefined,
  ): Promise<void> {
    return leased.commitWith(async (transaction) => {
      // The session before the blobs, in the order that a deletion locks them.
      const session = await lockSession(transaction, call.sessionId);
      const claimed: StoredBlob[] = [];
      for (const blob of blobs)
        if (session && (await this.blobs.claim(transaction, blob, session.id))) claimed.push(blob);
      const imageIds = claimed.filter((blob) => blob !== data).map(({ id }) => id);
      recordStoredResult(leased.record, call, data && claimed.includes(data) ? toPayload(data) : null, imageIds);
    });
  }
}
