import { Injectable } from '@nestjs/common';
import type pg from 'pg';
import { DataSource, type EntityManager } from 'typeorm';
import { Settings } from '../config/settings.js';
import { DatabaseFault } from './database-fault.js';
import { asFault, runStatement, type Sql } from './sql.js';

export interface Transaction extends Sql {
  readonly manager: EntityManager;
}

export interface TransactionOptions {
  /**
   * For a transaction that waits on a tool. It shows in `application_name`, by which the sweeper can end it.
   * One with no name only talks to Postgres, so Postgres ends it if its process freezes while it holds locks.
   */
  name?: string;
  /** For one with no name that waits on a tool all the same: how long it may be idle, and a statement may take. */
  timeoutMs?: number;
  readOnly?: boolean;
}

/** Prepared SQL on TypeORM's pool. */
@Injectable()
export class Database implements Sql {
  private readonly pool: pg.Pool;

  constructor(
    private readonly dataSource: DataSource,
    private readonly settings: Settings,
  ) {
    const { driver } = dataSource;
    this.pool = (driver as unknown as { master: pg.Pool }).master;
    // TypeORM hands on a failure to connect as it is, and then nothing shows that it was Postgres that refused.
    const connect = driver.obtainMasterConnection.bind(driver);
    driver.obtainMasterConnection = () => connect().catch((error: unknown) => Promise.reject(asFault(error)));
    // A connection can die between leaving the pool and getting TypeORM's listener. Its first query then reports that.
    this.pool.on('connect', (client) => client.on('error', () => undefined));
  }

  get manager(): EntityManager {
    return this.dataSource.manager;
  }

  query<Row>(text: string, values: unknown[] = []): Promise<Row[]> {
    return runStatement(this.pool, text, values, this.settings.preparesStatements);
  }

  async transaction<T>(work: (transaction: Transaction) => Promise<T>, options: TransactionOptions = {}): Promise<T> {
    const { name, timeoutMs, readOnly } = options;
    const runner = this.dataSource.createQueryRunner();
    const client = (await runner.connect()) as pg.PoolClient;
    const settings = [
      name
        ? `application_name = ${client.escapeLiteral(name)}`
        : `idle_in_transaction_session_timeout = ${timeoutMs ?? 5000}`,
      ...(timeoutMs ? [`statement_timeout = ${timeoutMs}`] : []),
      ...(readOnly ? ['transaction_read_only = on'] : []),
    ];
    try {
      await runStatement(client, ['BEGIN', ...settings].join('; SET LOCAL '));
      // Told that a transaction is open, TypeORM uses savepoints where it would otherwise commit ours.
      Object.assign(runner, { isTransactionActive: true, transactionDepth: 1 });
      const result = await work({
        manager: runner.manager,
        query: (text, values = []) => runStatement(client, text, values, this.settings.preparesStatements),
      });
      await runStatement(client, 'COMMIT');
      await runner.release();
      return result;
    } catch (error) {
      // Work that was abandoned, such as a tool past its timeout, may still hold the manager. Were the runner usable
      // after the rollback, its next write would commit alone.
      Object.assign(runner, { query: () => Promise.reject(new Error('The transaction has ended.')) });
      await rollBack(client, error);
      await runner.release();
      throw error;
    }
  }
}

/** Closes the connection where it cannot be trusted or is busy, which rolls back too and keeps it out of the pool. */
async function rollBack(client: pg.PoolClient, cause: unknown): Promise<void> {
  const idle = 'readyForQuery' in client && client.readyForQuery === true;
  const close = () => void client.end().catch(() => undefined);
  if (cause instanceof DatabaseFault || !idle) close();
  else await runStatement(client, 'ROLLBACK').catch(close);
}
