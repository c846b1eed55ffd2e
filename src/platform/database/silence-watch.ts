import { Injectable, Logger, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import type { Socket } from 'node:net';
import pg from 'pg';
import { Settings } from '../config/settings.js';
import { Repeater } from '../time/repeater.js';
import { DedicatedConnection } from './dedicated-connection.js';

const ROUND_MS = 2000;
/** A connection is asked about once it has been quiet for so many rounds. */
const QUIET_ROUNDS = 3;

// One that is blocked writing to us has a reply that does not arrive.
const WORKING = `
  SELECT pid FROM pg_stat_activity
  WHERE pid = ANY ($1) AND state NOT LIKE 'idle%' AND wait_event IS DISTINCT FROM 'ClientWrite'`;

// Behind a pooler any slow transaction may be the connection's own, or the one that it waits behind.
const ANY_SLOW = `
  SELECT FROM pg_stat_activity
  WHERE datname = current_database() AND usename = session_user AND wait_event IS DISTINCT FROM 'ClientWrite'
    AND xact_start < now() - interval '${ROUND_MS} ms'`;

/** Undefined behind a pooler in transaction mode. */
type Pid = number | undefined;

interface Watched {
  client: pg.Client;
  pid: Pid;
  bytesRead: number;
  quietRounds: number;
  /** Postgres was not working for it when last asked. */
  abandoned: boolean;
}

/**
 * Closes the pool's connections that wait for a reply which will never come, as after a failover. A timeout would also end
 * the slow queries of a team's tools and modules, so this asks Postgres, on a new connection, whether it is still at work.
 */
@Injectable()
export class SilenceWatch implements OnModuleInit, OnApplicationShutdown {
  private readonly logger = new Logger('Database');
  private readonly watched = new Set<Watched>();
  private readonly rounds = new Repeater('Database', ROUND_MS, () => this.round());

  constructor(private readonly settings: Settings) {}

  add(client: pg.Client, pid: Pid): void {
    const entry = { client, pid, bytesRead: 0, quietRounds: 0, abandoned: false };
    this.watched.add(entry);
    client.once('end', () => this.watched.delete(entry));
  }

  onModuleInit(): void {
    this.rounds.start();
  }

  onApplicationShutdown(): void {
    void this.rounds.stop();
  }

  private async round(): Promise<void> {
    for (const entry of this.watched) {
      const { client } = entry;
      const { bytesRead } = client.connection.stream as Socket;
      const waits = 'readyForQuery' in client && client.readyForQuery === false;
      if (!waits || bytesRead !== entry.bytesRead)
        Object.assign(entry, { bytesRead, quietRounds: 0, abandoned: false });
      // A round later, since the reply may have been on its way when we asked.
      else if (entry.abandoned) this.close(entry);
      else entry.quietRounds++;
    }
    const quiet = [...this.watched].filter(({ quietRounds }) => quietRounds >= QUIET_ROUNDS);
    if (quiet.length === 0) return;
    const working = await this.working(quiet.map(({ pid }) => pid));
    for (const entry of quiet) entry.abandoned = !working.includes(entry.pid);
  }

  private async working(pids: Pid[]): Promise<Pid[]> {
    const connection = new DedicatedConnection(this.settings, 'tercet silence watch');
    try {
      if (this.settings.directUrl) return (await connection.query(ANY_SLOW)).length > 0 ? pids : [];
      return (await connection.query<{ pid: number }>(WORKING, [pids])).map(({ pid }) => pid);
    } catch (error) {
      // A server that turns us away, because it is full, is there and may well be working.
      return error instanceof Error && (error.cause ?? error) instanceof pg.DatabaseError ? pids : [];
    } finally {
      connection.close();
    }
  }

  private close(entry: Watched): void {
    this.logger.warn('A connection went silent, and was closed.');
    this.watched.delete(entry);
    entry.client.connection.stream.destroy();
  }
}
