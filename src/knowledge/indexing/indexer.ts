import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Database, Repeater, Settings, within } from '../../platform/index.js';
import { Embeddings } from './embeddings.js';
import { type Claimed, IndexBatches, type Progress } from './index-batches.js';

const POLL_MS = 1000;
const CHECK_MODEL_MS = 60_000;
const LAST_BATCH_MS = 1000;

const inMs = (parameter: string) => `now() + ${parameter} * interval '1 millisecond'`;

// The lease only spares other workers the same work.
const CLAIM = `
  UPDATE tercet.collection SET "leaseUntil" = ${inMs('$1')}
  WHERE id = (
    SELECT id FROM tercet.collection WHERE "dueAt" <= now() AND "leaseUntil" <= now() ORDER BY "dueAt" LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
  ) RETURNING id, "tenantId", "userId", revision`;

const RENEW = `UPDATE tercet.collection SET "leaseUntil" = ${inMs('$2')} WHERE id = $1 AND "leaseUntil" > now()`;

// With no wait it is done, unless a document has come or gone since it was claimed.
const RELEASE = `
  UPDATE tercet.collection SET "leaseUntil" = '-infinity', "dueAt" = CASE WHEN revision = $2 THEN ${inMs('$3')} ELSE now() END,
    "embeddedWith" = CASE WHEN $3 IS NULL THEN $4 ELSE '' END
  WHERE id = $1`;

const OF_ANOTHER_MODEL = 'UPDATE tercet.collection SET "dueAt" = now() WHERE "dueAt" IS NULL AND "embeddedWith" <> $1';

/** Works off the collections that are due. Each goes to the back after one batch, so that a large one holds up no other. */
@Injectable()
export class Indexer implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly working = new Repeater(Indexer.name, POLL_MS, () => this.workOff());
  private readonly checkingModel = new Repeater(Indexer.name, CHECK_MODEL_MS, () =>
    this.database.query(OF_ANOTHER_MODEL, [this.embeddings.model]),
  );
  private stopping = false;

  constructor(
    private readonly database: Database,
    private readonly batches: IndexBatches,
    private readonly embeddings: Embeddings,
    private readonly settings: Settings,
  ) {}

  onApplicationBootstrap(): void {
    if (this.settings.role === 'api') return;
    if (this.embeddings.model) this.checkingModel.start();
    this.working.start();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping = true;
    await within(LAST_BATCH_MS, Promise.all([this.working.stop(), this.checkingModel.stop()]));
  }

  wake(): void {
    this.working.now();
  }

  private async workOff(): Promise<void> {
    while (!this.stopping) {
      const [collection] = await this.database.query<Claimed & { revision: number }>(CLAIM, [this.settings.leaseMs]);
      if (!collection) return;
      const waitMs = { more: 0, blocked: this.settings.limits.modelCooldownMs, done: null }[
        await this.doBatch(collection)
      ];
      await this.database.query(RELEASE, [collection.id, collection.revision, waitMs, this.embeddings.model]);
    }
  }

  /** After a failure the lease runs out, and the batch is done again. */
  private async doBatch(collection: Claimed): Promise<Progress> {
    const { leaseMs } = this.settings;
    const renewing = setInterval(
      () => void this.database.query(RENEW, [collection.id, leaseMs]).catch(() => undefined),
      leaseMs / 3,
    );
    return this.batches.doNext(collection).finally(() => clearInterval(renewing));
  }
}
