import { type BeforeApplicationShutdown, Injectable, Logger } from '@nestjs/common';
import { Database, LRUCache, newId, Repeater, Settings, within } from '../platform/index.js';
import { costOf, insertSpend, type Spend, type SpendEntry } from './spend.js';

const RETRY_MS = 1000;
const MOST_UNWRITTEN = 100_000;
const LAST_WRITE_MS = 1500;

/** Prices what was spent, and writes the entries that no run's commit carries. */
@Injectable()
export class Ledger implements BeforeApplicationShutdown {
  private readonly logger = new Logger(Ledger.name);
  private readonly unwritten = new Set<SpendEntry>();
  private readonly unpriced = new LRUCache<string, true>({ max: 1000 });
  private readonly retrying = new Repeater(Ledger.name, RETRY_MS, () => this.flush([...this.unwritten]));

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  entryOf(spend: Spend): SpendEntry {
    const { prices } = this.settings;
    const price = prices.get(spend.model);
    if (!price && prices.size > 0 && spend.purpose !== 'transcription' && !this.unpriced.has(spend.model)) {
      this.unpriced.set(spend.model, true);
      this.logger.warn(`The model "${spend.model}" is not in prices, so it costs nothing against any budget.`);
    }
    return { ...spend, id: newId(), cost: price ? costOf(spend, price) : null };
  }

  /** Never rejects. While Postgres is unavailable the entries wait in memory. */
  async write(entries: SpendEntry[]): Promise<void> {
    await this.flush(entries).catch(() => {
      for (const entry of entries) if (this.unwritten.size < MOST_UNWRITTEN) this.unwritten.add(entry);
      this.retrying.start();
    });
  }

  async beforeApplicationShutdown(): Promise<void> {
    void this.retrying.stop();
    await within(
      LAST_WRITE_MS,
      this.flush([...this.unwritten]).catch(() => undefined),
    );
  }

  private async flush(entries: SpendEntry[]): Promise<void> {
    if (entries.length === 0) return;
    await this.database.query(insertSpend('$1'), [JSON.stringify(entries)]);
    for (const entry of entries) this.unwritten.delete(entry);
  }
}
