import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { ConfigError } from '../errors/config-error.js';
import { messageOf } from '../errors/message-of.js';
import { adviceFor } from './advice-for.js';
import { isConnectionFault } from './database-fault.js';

const RETRY_MS = 500;

export interface DatabaseAddresses {
  databaseUrl: string;
  directUrl?: string | undefined;
}

/** Where `LISTEN`, a session's locks and its settings work. */
export const sessionUrlOf = ({ databaseUrl, directUrl }: DatabaseAddresses): string => directUrl ?? databaseUrl;

export const variableOf = ({ directUrl }: DatabaseAddresses): string =>
  directUrl ? 'DATABASE_DIRECT_URL' : 'DATABASE_URL';

/** For a Postgres that is not up yet. */
export interface Wait {
  /** In epoch milliseconds. */
  until: number;
  onFailure(message: string): void;
}

/** One connection, for work at start-up. A rejection says what to change. */
export async function connect(addresses: DatabaseAddresses, wait?: Wait): Promise<pg.Client> {
  const variable = variableOf(addresses);
  for (;;) {
    const client = clientOf(sessionUrlOf(addresses), variable);
    try {
      await client.on('error', () => undefined).connect();
      return client;
    } catch (error) {
      const failure = `Could not connect to Postgres at ${placeOf(client)}: ${messageOf(error)}.`;
      if (!wait || Date.now() >= wait.until || !mayComeUp(error)) {
        throw new ConfigError([`${failure} ${adviceFor(error, variable) ?? `Check ${variable}.`}`]);
      }
      wait.onFailure(failure);
      await sleep(RETRY_MS);
    }
  }
}

function clientOf(connectionString: string, variable: string): pg.Client {
  try {
    return new pg.Client({ connectionString, connectionTimeoutMillis: 10_000 });
  } catch (error) {
    throw new ConfigError([
      error instanceof Error && 'syscall' in error
        ? `A certificate or key that ${variable} names cannot be read: ${error.message}.`
        : `${variable} is not a valid URL. Percent-encode any # / ? @ in its password.`,
    ]);
  }
}

/** Waiting mends no wrong password or name. 57P03 is a server that is starting, and 53300 one that is full. */
function mayComeUp(error: unknown): boolean {
  return error instanceof pg.DatabaseError
    ? error.code === '57P03' || error.code === '53300'
    : isConnectionFault(error);
}

export function placeOf({ host, port, database }: pg.Client): string {
  return `${host}:${port}/${database}`;
}
