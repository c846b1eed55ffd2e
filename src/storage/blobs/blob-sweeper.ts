import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { messageOf, Repeater, Settings, within } from '../../platform/index.js';
import { BlobStore } from '../stores/blob-store.js';
import { removeStaleScratch } from '../uploads/scratch.js';
import { BlobRepository, type StoredBlob } from './blob.repository.js';

const BATCH = 16;
const TIMEOUT_MS = 3000;

/** Erases what no session holds: the blobs of deleted sessions, uploads never attached, and what a crash left. */
@Injectable()
export class BlobSweeper implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger(BlobSweeper.name);
  private readonly intervalMs: number;
  private readonly repeater: Repeater;
  private stopping = false;

  constructor(
    private readonly store: BlobStore,
    private readonly repository: BlobRepository,
    settings: Settings,
  ) {
    this.intervalMs = Math.min(60_000, settings.limits.unattachedUploadMs);
    this.repeater = new Repeater(BlobSweeper.name, this.intervalMs, async () => {
      // Temporary files are on the machine that took the upload, whatever its role.
      await removeStaleScratch();
      if (settings.role !== 'api') await this.sweep();
    });
  }

  onApplicationBootstrap(): void {
    this.repeater.start();
  }

  /** Does not wait for a store that may be hanging: what is left is due again. */
  onModuleDestroy(): void {
    this.stopping = true;
    void this.repeater.stop();
  }

  /** A sweep out of turn, for one who has just let go of some blobs. Never rejects, nor waits long for a slow store. */
  async eraseNow(): Promise<void> {
    const swept = this.sweep().catch((error: unknown) =>
      this.logger.warn(`${messageOf(error)} A later sweep will try again.`),
    );
    await within(TIMEOUT_MS, swept);
  }

  /** Erases all that is due. What a failure leaves is due again at a later sweep. */
  private async sweep(): Promise<void> {
    while (!this.stopping) {
      const due = await this.repository.takeDue(BATCH, this.intervalMs);
      await Promise.all(due.map((blob) => this.erase(blob)));
      if (due.length < BATCH) return;
    }
  }

  private async erase(blob: StoredBlob): Promise<void> {
    await this.store.delete(blob.path);
    await this.repository.remove(blob.id);
  }
}
