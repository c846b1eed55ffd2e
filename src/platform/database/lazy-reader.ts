import type { DataSource, EntityManager, QueryRunner } from 'typeorm';
import type { Transaction } from './database.js';

export interface LazyReader {
  manager: EntityManager;
  /** Rolls the transaction back, if it was begun. Later queries are refused. */
  close(): Promise<void>;
}

const ROLL_BACK = new Error('The transaction has ended.');

/** An entity manager whose first query begins a transaction, so that one which is never used takes no connection. */
export function lazyReader(
  dataSource: DataSource,
  inTransaction: (work: (transaction: Transaction) => Promise<never>) => Promise<unknown>,
): LazyReader {
  const closing = new AbortController();
  const closed = new Promise<never>((_, reject) => closing.signal.addEventListener('abort', () => reject(ROLL_BACK)));
  closed.catch(() => undefined);
  let begun: Promise<QueryRunner> | undefined;
  let ended: Promise<unknown> | undefined;

  async function runner(): Promise<QueryRunner> {
    if (closing.signal.aborted) throw ROLL_BACK;
    return (begun ??= new Promise((resolve, reject) => {
      ended = inTransaction(({ manager }) => {
        resolve(manager.queryRunner!);
        return closed;
      }).catch(reject);
    }));
  }

  const { manager } = Object.assign(dataSource.createQueryRunner(), {
    // Told that a transaction is open, TypeORM uses savepoints where it would otherwise commit ours.
    isTransactionActive: true,
    transactionDepth: 1,
    connect: async (): Promise<unknown> => (await runner()).connect(),
    query: async (...args: Parameters<QueryRunner['query']>): Promise<unknown> => (await runner()).query(...args),
  });
  return {
    manager,
    async close() {
      closing.abort(null);
      await ended;
    },
  };
}
