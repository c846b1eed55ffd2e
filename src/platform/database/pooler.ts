import { randomInt } from 'node:crypto';
import { ConfigError } from '../errors/config-error.js';
import { connect, type DatabaseAddresses, type Wait } from './connect.js';

const LOOK = `
  SELECT NOT pg_try_advisory_xact_lock($1) AS "isSame", quote_ident(session_user) AS role,
    current_schema() = 'tercet' AND cardinality(current_schemas(false)) > 1 AS shadows`;

/** Rejects, saying what to change, where the two addresses would go wrong in a way that is hard to trace. */
export async function checkPooler({ databaseUrl, directUrl }: DatabaseAddresses, wait?: Wait): Promise<void> {
  if (!directUrl) return;
  const direct = await connect({ databaseUrl, directUrl }, wait);
  try {
    // A lock belongs to one database of one server, so only there is it found taken.
    const key = randomInt(2 ** 47);
    const own = await direct.query<{ role: string }>('SELECT quote_ident(session_user) AS role, pg_advisory_lock($1)', [
      key,
    ]);
    const pooled = await connect({ databaseUrl }, wait);
    const { rows } = await pooled
      .query<{ isSame: boolean; role: string; shadows: boolean }>(LOOK, [key])
      .finally(() => pooled.end());
    const { isSame, role, shadows } = rows[0]!;
    if (!isSame) throw new ConfigError(['DATABASE_URL and DATABASE_DIRECT_URL lead to different databases.']);
    // One role can neither see nor end another's transactions, and those of a frozen worker must be ended.
    if (role !== own.rows[0]!.role)
      throw new ConfigError(['DATABASE_URL and DATABASE_DIRECT_URL must name the same role.']);
    if (!shadows) return;
    throw new ConfigError([
      `The role finds Tercet's tables before your own, and a pooler keeps no search_path of ours. Run: ALTER ROLE ${role} SET search_path = public; and restart the pooler.`,
    ]);
  } finally {
    await direct.end();
  }
}
