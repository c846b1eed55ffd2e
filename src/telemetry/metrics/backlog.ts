import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { Gauge, Registry } from 'prom-client';
import { Database } from '../../platform/index.js';

const TIMEOUT_MS = 2000;

// A run that waits behind another of its session is not waiting for a worker.
const BACKLOG = `
  SELECT count(*) FILTER (WHERE status = 'RUNNING' AND coalesce("leaseUntil", "pauseEndsAt") IS NOT NULL)::integer AS running,
    count(*) FILTER (WHERE status = 'QUEUED' OR coalesce("leaseUntil", "pauseEndsAt") IS NULL)::integer AS due
  FROM tercet.run
  WHERE status IN ('QUEUED', 'RUNNING') AND id = (SELECT queue[1] FROM tercet.session WHERE id = run."sessionId")`;

/** The work in the whole deployment. Counters cannot show it: with no worker alive, none of them moves. */
@Injectable()
export class Backlog {
  constructor(private readonly database: Database) {}

  /** Empty while the database is unavailable, which is when the other metrics are needed most. */
  async scrape(): Promise<string> {
    const [row] = await Promise.race([
      this.database.query<{ running: number; due: number }>(BACKLOG).catch(() => []),
      sleep(TIMEOUT_MS, [], { ref: false }),
    ]);
    if (!row) return '';
    const registry = new Registry();
    const gauge = (name: string, help: string) => new Gauge({ name, help, registers: [registry] });
    gauge('tercet_runs_due', 'Runs that wait for a worker, in the whole deployment.').set(row.due);
    gauge('tercet_runs_running', 'Runs under way, in the whole deployment.').set(row.running);
    return `${await registry.metrics()}\n`;
  }
}
