import { setTimeout as sleep } from 'node:timers/promises';
import { Logger } from '@nestjs/common';
import type { ResolvedModel, StageName } from '../platform/index.js';
import { type ChatModel, type ChatOptions, type ChatReply, type ChatRequest, ModelError } from './chat.js';
import type { CircuitBreaker } from './circuit-breaker.js';
import { explain } from './explain.js';
import { type FaultKind, ProviderFault } from './provider/provider-fault.js';

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 20_000;

interface Candidate {
  model: ChatModel;
  retries: number;
  breaker: CircuitBreaker;
  /** For naming the setting that is wrong. */
  settings: ResolvedModel;
}

/** A stage's model and its fallbacks, tried in order. */
export class RetryingModel implements ChatModel {
  readonly name: string;
  private readonly logger = new Logger('Model');

  constructor(
    private readonly stage: StageName,
    private readonly candidates: Candidate[],
  ) {
    this.name = candidates[0]!.model.name;
  }

  async reply(request: ChatRequest, options: ChatOptions): Promise<ChatReply> {
    const nextTry = restartable(options);
    const failures: string[] = [];
    const kinds: FaultKind[] = [];
    const queue = [...this.candidates.entries()];
    for (const [turn, [position, candidate]] of queue.entries()) {
      // One that keeps failing goes to the back, so it is still tried if nothing else answers.
      if (turn < this.candidates.length - 1 && candidate.breaker.isOpen()) {
        queue.push([position, candidate]);
        continue;
      }
      const outcome = await this.ask(candidate, request, nextTry);
      if (
        candidate.breaker.record(outcome instanceof ProviderFault && outcome.isOutage) &&
        position < this.candidates.length - 1
      ) {
        this.logger.warn(
          `"${candidate.model.name}" keeps failing, so the ${this.stage} stage goes to its fallback first for a while.`,
        );
      }
      if (!(outcome instanceof ProviderFault)) return outcome;

      failures.push(explain(outcome, { ...candidate.settings, stage: this.stage, position }));
      kinds.push(outcome.kind);
      if (outcome.kind === 'context') break;
      // A fallback that answered here would hide the mistake in the settings, perhaps for months.
      if (position === 0 && ['key', 'model', 'route'].includes(outcome.kind)) break;
    }
    const tooLarge = kinds.includes('context') || kinds.includes('size');
    throw new ModelError(tooLarge ? 'CONTEXT_TOO_LARGE' : 'MODEL_FAILED', failures.join(' '), reasonOf(kinds));
  }

  private async ask({ model, retries }: Candidate, request: ChatRequest, nextTry: () => ChatOptions) {
    for (let retried = 0; ; retried++) {
      const options = nextTry();
      try {
        return await model.reply(request, options);
      } catch (error) {
        options.signal.throwIfAborted();
        if (!(error instanceof ProviderFault)) throw error;
        this.logger.warn(`Try ${retried + 1} of "${model.name}" for the ${this.stage} stage failed: ${error.message}`);

        const wait = waitBeforeRetry(error, retried);
        if (!error.isRetryable || retried >= retries || wait === undefined) return error;
        await sleep(wait, undefined, { signal: options.signal }).catch(() => options.signal.throwIfAborted());
      }
    }
  }
}

/** One model's refusal counts even if a fallback then failed otherwise: that model would refuse the same again. */
function reasonOf(kinds: FaultKind[]): ModelError['reason'] {
  if (kinds.at(-1) === 'empty') return 'empty';
  return kinds.some((kind) => ['refused', 'filtered', 'size'].includes(kind)) ? 'refused' : undefined;
}

/** Gives the options for each try, and first has the caller discard any text of the try before. */
function restartable(options: ChatOptions): () => ChatOptions {
  let spoke = false;
  const watched: ChatOptions = {
    signal: options.signal,
    onUsage: (usage) => options.onUsage?.(usage),
    onText(delta) {
      spoke = true;
      options.onText?.(delta);
    },
  };
  return () => {
    options.signal.throwIfAborted();
    if (spoke) options.onRestart?.();
    spoke = false;
    return watched;
  };
}

/** Undefined if the provider asks for a longer wait than a user would sit through. */
function waitBeforeRetry({ retryAfterMs }: ProviderFault, retried: number): number | undefined {
  const jitter = Math.random() / 2;
  if (retryAfterMs === undefined) return Math.min(FIRST_WAIT_MS * 2 ** retried, LONGEST_WAIT_MS) * (1 - jitter);
  return retryAfterMs > LONGEST_WAIT_MS ? undefined : retryAfterMs + FIRST_WAIT_MS * jitter;
}
