import type { Limits } from '../../platform/index.js';
import { RunStopped } from './run-stopped.js';

/** On average, in prose. A high figure, so that no reply is cut that would have fitted. */
const MOST_CHARS_OF_A_TOKEN = 6;

/** Counts a reply's text as it streams, since a provider reports its tokens only at the end, and it may not end. */
export class ReplySize {
  private chars = 0;

  constructor(
    private readonly tokensBefore: number,
    private readonly limits: Pick<Limits, 'replyChars' | 'runTokens'>,
  ) {}

  /** Returns the reason to stop, once there is one. */
  add(delta: string): RunStopped | undefined {
    const { replyChars, runTokens } = this.limits;
    this.chars += delta.length;
    if (this.chars > replyChars)
      return new RunStopped(
        'LIMIT_REACHED',
        `The model's reply has passed ${replyChars} characters (limits.replyChars).`,
      );
    if (this.tokensBefore + this.chars / MOST_CHARS_OF_A_TOKEN <= runTokens) return undefined;
    return new RunStopped(
      'LIMIT_REACHED',
      `The model's reply has taken the run past ${runTokens} tokens (limits.runTokens).`,
    );
  }
}
