import { randomInt } from 'node:crypto';
import { ConfigError } from '../errors/config-error.js';
import { connect, type Wait } from './connect.js';

export interface DatabaseAddresses {
  databaseUrl: string;
  directUrl?: string | undefined;
}

/** Where `LISTEN`, a session's locks and its settings work. */
export const sessionUrlOf = ({ databaseUrl, directUrl }: DatabaseAddresses): string => directUrl ?? databaseUrl;

const LOOK = `
  SELECT NOT pg_try_advisory_xact_lock($1) AS "isSame", quote_ident(current_user) AS role,
    current_schema() = 'tercet' AND cardinality(current_schemas(false)) > 1 AS shadows`;

/** Rejects, saying what to change, where the two addresses would go wrong in a way that is hard to trace. */
export async function checkPooler({ databaseUrl, directUrl }: DatabaseAddresses, wait?: Wait): Promise<void> {
  if (!directUrl) return;
  const direct = await connect(directUrl, wait);
  try {
    // A lock belongs to one database of one server, so only there is it found taken.
    const key = randomInt(2 ** 47);
    await direct.query('SELECT pg_advisory_lock($1)', [key]);
    const pooled = await connect(databaseUrl, wait);
    const { rows } = await pooled
      .query<{ isSame: boolean; role: string; shadows: boolean }>(LOOK, [key])
      .finally(() => pooled.end());
    const { isSame, role, shadows } = rows[0]!;
    if (!isSame) throw new ConfigError(['DATABASE_URL and DATABASE_DIRECT_URL lead to different databases.']);
    if (!shadows) return;
    throw new ConfigError([
      `The role finds Tercet's tables before your own, and a pooler keeps no search_path of ours. Run: ALTER ROLE ${role} SET search_path = public; and restart the pooler.`,
    ]);
  } finally {
    await direct.end();
  }
}
