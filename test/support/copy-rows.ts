import type { TestDatabase } from './database.js';

const COLUMNS = `
  SELECT column_name AS name, udt_name AS type FROM information_schema.columns
  WHERE table_schema = 'tercet' AND table_name = $1`;

const renamed = (id: string) => `md5(${id}::text || copy)::uuid`;

function valueOf({ name, type }: { name: string; type: string }): string {
  if (type === 'uuid') return renamed(`"${name}"`);
  if (type === '_uuid') return `ARRAY(SELECT ${renamed('each')} FROM unnest("${name}") each)`;
  if (name === 'caller') return `(caller::jsonb || jsonb_build_object('userId', "userId" || copy))::json`;
  return name === 'userId' || name === 'token' ? `"${name}" || copy` : `"${name}"`;
}

/** Makes a large database of a small real one. Each copy has its own user and ids, which refer to each other as before. */
export async function copyRows(sql: TestDatabase['sql'], tables: string[], copies: number): Promise<void> {
  for (const table of tables) {
    const columns = await sql<{ name: string; type: string }>(COLUMNS, [table]);
    await sql(`
      INSERT INTO tercet.${table} (${columns.map(({ name }) => `"${name}"`).join()})
      SELECT ${columns.map(valueOf).join()} FROM tercet.${table}, generate_series(1, ${copies}) copy`);
  }
  await sql('ANALYZE');
}
