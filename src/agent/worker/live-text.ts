import type { RunRecord, RunText } from '../../sessions/index.js';
import { addText, discardText, openText } from '../transitions/replies.js';
import type { TextFlusher, TextSource } from './text-flusher.js';

interface Writer {
  readonly record: RunRecord;
  readonly lost: AbortSignal;
  readonly isWriting: boolean;
  commit(): Promise<void>;
  inTurn(write: () => Promise<void> | void): Promise<void>;
}

/** The message that a run is streaming. Its first delta is committed at once; the rest wait for the flusher. */
export class LiveText implements TextSource {
  private unsent = '';

  constructor(
    private readonly run: Writer,
    private readonly flusher: TextFlusher,
  ) {}

  add(delta: string): void {
    if (this.run.record.run.openMessageId) {
      if (!this.unsent) this.flusher.include(this);
      this.unsent += delta;
    } else {
      openText(this.run.record, delta);
      // After what has already arrived is read, so that a reply that came whole takes one commit and not two.
      setImmediate(() => this.commit());
    }
  }

  discard(): void {
    this.unsent = '';
    discardText(this.run.record);
    this.commit();
  }

  /** Moves the rest into the record. It waits for a flush under way, which may yet give its text back. */
  finish(): Promise<void> {
    return this.run.inTurn(() => addText(this.run.record, this.takeUnsent()));
  }

  claim(): RunText | undefined {
    const { id: runId, sessionId, epoch, openMessageId: messageId } = this.run.record.run;
    if (!this.unsent || !messageId || this.run.lost.aborted) return undefined;
    // What came before the text must be in the log first.
    if (this.run.isWriting || this.run.record.hasChange) {
      this.flusher.include(this);
      return undefined;
    }
    return { sessionId, runId, epoch, body: { type: 'TEXT_MESSAGE_CONTENT', messageId, delta: this.takeUnsent() } };
  }

  follow({ body }: RunText, written: Promise<boolean>): void {
    const settle = async () => {
      if ((await written) || this.run.record.run.openMessageId !== body.messageId) return;
      this.unsent = body.delta + this.unsent;
      this.flusher.include(this);
    };
    this.run.inTurn(settle).catch(() => undefined);
  }

  private takeUnsent(): string {
    const { unsent } = this;
    this.unsent = '';
    return unsent;
  }

  /** A failure is noticed through `lost`. */
  private commit(): void {
    this.run.commit().catch(() => undefined);
  }
}
