import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { Gate } from '../../../src/testing/scripted-model.js';
import { atFileEnd } from '../clean-up.js';

export interface Visit {
  /** A tool's name, or a fault point. */
  what: string;
  /** The tool's argument, or the id of the run at the fault point. */
  key: string;
  pid: number;
  idempotencyKey?: string;
  callbackUrl?: string;
  /** What the tool found in its context. */
  seen?: Record<string, unknown>;
  /** Whether the caller went away before it had its answer. */
  hungUp: boolean;
}

/** `refuse` becomes a `ToolError`, `reset` cuts the connection, `drop-run` is for a fault point, and the rest are for `reconcile` and `refreshCaller`. */
export type Verdict = 'refuse' | 'reset' | 'drop-run' | 'missing' | 'promote' | void;
type Handler = (visit: Visit) => Verdict | Promise<Verdict>;

/** The world that the tools of `fixtures/effects.config.mjs` act on. It counts their calls without asking Tercet. */
export class Outside {
  /** For a key with no handler of its own. */
  otherwise: Handler = () => undefined;
  private readonly visits = new Map<string, Visit[]>();
  private readonly handlers = new Map<string, Handler>();
  private readonly server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
    const answer = async () => {
      const visit = { ...((await json(request)) as Visit), hungUp: false };
      response.on('close', () => (visit.hungUp = !response.writableFinished));
      this.visits.set(visit.key, [...this.visitsFor(visit.key), visit]);
      const verdict = await (this.handlers.get(visit.key) ?? this.otherwise)(visit);
      if (verdict === 'reset') request.socket.resetAndDestroy();
      else response.end(verdict);
    };
    answer().catch(() => response.destroy());
  });

  static async start(): Promise<Outside> {
    const outside = new Outside();
    await once(outside.server.listen(0, '127.0.0.1'), 'listening');
    atFileEnd(() => outside.server.close().closeAllConnections());
    return outside;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  visitsFor(key: string): Visit[] {
    return this.visits.get(key) ?? [];
  }

  on(key: string, handler: Handler): void {
    this.handlers.set(key, handler);
  }

  /** Holds the first call with this key until the gate is opened. Later ones pass. */
  holdFirst(key: string): Gate {
    const gate = new Gate();
    this.on(key, () => (this.visitsFor(key).length === 1 ? gate.pass() : undefined));
    return gate;
  }
}
