import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Long enough for a second approval to arrive while the first one's call is under way. */
const TOOL_MS = 200;

/** The other system, on which the tool acts. It counts the effects, and honours no idempotency key. */
export class Outside extends EventEmitter<{ effect: [pid: number] }> {
  readonly effects = new Map<string, number>();
  readonly #server = createServer((request, response) => {
    const [, reference = '', pid] = request.url?.split('/') ?? [];
    this.effects.set(reference, (this.effects.get(reference) ?? 0) + 1);
    this.emit('effect', Number(pid));
    setTimeout(() => response.end(), TOOL_MS);
  });

  /** Resolves with its URL. */
  async listen(): Promise<string> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }
}
