import pg from 'pg';

/** Postgres could not be reached or did not answer. A write that fails this way may have landed. */
export class DatabaseFault extends Error {
  override readonly name = 'DatabaseFault';
}

// Connection exceptions, lost transactions, exhausted resources, operator intervention, a standby after a failover, and
// a prepared statement that a pooler has mislaid.
const RETRYABLE_SQLSTATE = /^(?:08|40|53|57|25P03|25006|26000|42P05)/;
const LOST_CONNECTION =
  /ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|E(?:HOST|NET)UNREACH|ENOTFOUND|EAI_AGAIN|ENOENT.*\.s\.PGSQL|Connection terminated|not queryable|Query read timeout|timeout expired|timeout exceeded when trying to connect/;

/** Whether an error from our own SQL, or from TypeORM, means that Postgres is unavailable and not that the request is wrong. */
export function isDatabaseFault(error: unknown): boolean {
  if (error instanceof DatabaseFault) return true;
  if (error instanceof pg.DatabaseError) return isConnectionFault(error);
  return error instanceof Error && 'driverError' in error && isConnectionFault(error.driverError);
}

/** Whether a server could not be reached. The error does not tell which: only the code that made the call knows. */
export function isConnectionFault(error: unknown): boolean {
  if (error instanceof pg.DatabaseError) return error.severity === 'FATAL' || RETRYABLE_SQLSTATE.test(error.code ?? '');
  if (error instanceof AggregateError) return error.errors.some(isConnectionFault);
  return error instanceof Error && LOST_CONNECTION.test(error.message);
}

export function isUniqueViolation(error: unknown): boolean {
  return error instanceof pg.DatabaseError && error.code === '23505';
}
