import type { Limits } from '../../platform/index.js';
import { ProviderFault } from './provider-fault.js';

export type ModelTimeouts = Pick<Limits, 'modelFirstTokenMs' | 'modelSilenceMs'>;

/** Gives up on a reply that brings no content. Bytes do not count: a gateway can send keep-alives for ever. */
export class StreamTimer {
  private timer: NodeJS.Timeout | undefined;
  private flowing = false;

  constructor(
    private readonly timeouts: ModelTimeouts,
    private readonly onTimeout: (fault: ProviderFault) => void,
  ) {}

  /** The longer wait: a model may be loading, reading the prompt, or reasoning in private. */
  awaitFirstToken(): void {
    const ms = this.timeouts.modelFirstTokenMs;
    this.start(ms, () => new ProviderFault('slow', `it had not begun its answer after ${ms} ms`));
    this.flowing = false;
  }

  awaitNextToken(): void {
    if (this.flowing) return void this.timer?.refresh();
    const ms = this.timeouts.modelSilenceMs;
    this.start(ms, () => new ProviderFault('silence', `it sent nothing for ${ms} ms`));
    this.flowing = true;
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private start(ms: number, fault: () => ProviderFault): void {
    this.stop();
    this.timer = setTimeout(() => this.onTimeout(fault()), ms);
  }
}
