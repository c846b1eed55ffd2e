import { Injectable } from '@nestjs/common';
import { Database, Settings } from '../../platform/index.js';
import { appendText, EventHub, type RunText } from '../../sessions/index.js';

const FLUSH_MS = 50;

export interface TextSource {
  /** Hands over the text that is waiting, if it can be written now. */
  claim(): RunText | undefined;
  /** `written` is false if the session was locked or the lease is lost. */
  follow(text: RunText, written: Promise<boolean>): void;
}

/** Writes the streamed text of all this process's runs in one statement, so a hundred streams cost little more than one. */
@Injectable()
export class TextFlusher {
  private waiting = new Set<TextSource>();

  constructor(
    private readonly database: Database,
    private readonly hub: EventHub,
    private readonly settings: Settings,
  ) {}

  include(source: TextSource): void {
    if (this.waiting.size === 0) setTimeout(() => this.flush(), FLUSH_MS);
    this.waiting.add(source);
  }

  private flush(): void {
    const sources = [...this.waiting];
    this.waiting = new Set();
    const claims = sources.flatMap((source) => {
      const text = source.claim();
      return text ? [{ source, text }] : [];
    });
    if (claims.length === 0) return;

    const events = appendText(
      this.database,
      claims.map(({ text }) => text),
      this.settings.leaseMs,
    );
    for (const { source, text } of claims) {
      const written = events.then((byRun) => {
        const event = byRun.get(text.runId);
        if (event) this.hub.announce(text.sessionId, [event]);
        return event !== undefined;
      });
      source.follow(text, written);
    }
  }
}
