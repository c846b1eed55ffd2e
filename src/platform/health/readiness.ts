import { Injectable, Logger } from '@nestjs/common';
import { messageOf } from '../errors/message-of.js';
import { FailureLog } from '../logs/failure-log.js';
import { resultWithin } from '../time/within.js';

const TIMEOUT_MS = 2000;

type Check = () => Promise<unknown>;
type Part = { check: Check; log: FailureLog };
export type PartState = 'ok' | 'away';

/** The parts that this process cannot work without. Each module adds its own. */
@Injectable()
export class Readiness {
  private readonly logger = new Logger(Readiness.name);
  private readonly parts = new Map<string, Part>();
  private probing: Promise<Record<string, PartState>> | undefined;

  /** The part is unavailable while `check` rejects or is slow. */
  add(name: string, check: Check): void {
    this.parts.set(name, { check, log: new FailureLog(Readiness.name) });
  }

  /** Anyone may ask, so requests that overlap share one round of checks. */
  probe(): Promise<Record<string, PartState>> {
    return (this.probing ??= this.checkAll().finally(() => (this.probing = undefined)));
  }

  private async checkAll(): Promise<Record<string, PartState>> {
    const states = [...this.parts].map(async ([name, part]) => [name, await this.stateOf(name, part)] as const);
    return Object.fromEntries(await Promise.all(states));
  }

  private async stateOf(name: string, { check, log }: Part): Promise<PartState> {
    try {
      await resultWithin(TIMEOUT_MS, check());
      if (log.recovered()) this.logger.log(`"${name}" is back.`);
      return 'ok';
    } catch (error) {
      log.failed(`Not ready, because "${name}" is unavailable: ${messageOf(error)}`);
      return 'away';
    }
  }
}
