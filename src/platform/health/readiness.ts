import { Injectable, Logger } from '@nestjs/common';
import { messageOf } from '../errors/message-of.js';

const TIMEOUT_MS = 2000;

type Check = () => Promise<unknown>;
export type PartState = 'ok' | 'away';

/** The parts that this process cannot work without. Each module adds its own. */
@Injectable()
export class Readiness {
  private readonly logger = new Logger(Readiness.name);
  private readonly checks = new Map<string, Check>();
  private readonly away = new Set<string>();
  private probing: Promise<Record<string, PartState>> | undefined;

  /** The part is unavailable while `check` rejects or is slow. */
  add(name: string, check: Check): void {
    this.checks.set(name, check);
  }

  /** Anyone may ask, so requests that overlap share one round of checks. */
  probe(): Promise<Record<string, PartState>> {
    return (this.probing ??= this.checkAll().finally(() => (this.probing = undefined)));
  }

  private async checkAll(): Promise<Record<string, PartState>> {
    const states = [...this.checks].map(async ([name, check]) => [name, await this.stateOf(name, check)] as const);
    return Object.fromEntries(await Promise.all(states));
  }

  private async stateOf(name: string, check: Check): Promise<PartState> {
    let timer: NodeJS.Timeout | undefined;
    const deadline = new Promise((_, reject) => {
      timer = setTimeout(() => reject(new Error(`no answer in ${TIMEOUT_MS} ms`)), TIMEOUT_MS);
    });
    try {
      await Promise.race([check(), deadline]);
      if (this.away.delete(name)) this.logger.log(`"${name}" is back.`);
      return 'ok';
    } catch (error) {
      if (!this.away.has(name)) this.logger.warn(`Not ready, because "${name}" is unavailable: ${messageOf(error)}`);
      this.away.add(name);
      return 'away';
    } finally {
      clearTimeout(timer);
    }
  }
}
