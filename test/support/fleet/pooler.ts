import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { accountFor, makeRuntimeFolder } from '../../../src/platform/private-postgres/account.js';
import { atFileEnd } from '../clean-up.js';
import { freePort } from '../free-port.js';
import { until } from '../until.js';

/** PgBouncer in transaction mode, on loopback before a test's Postgres. Resolves with the database's URL through it. */
export async function startPooler(databaseUrl: string, poolSize: number): Promise<string> {
  const { username, pathname, searchParams } = new URL(databaseUrl);
  const [account, port] = [accountFor(), await freePort()];
  const folder = makeRuntimeFolder(account);
  const lines = [
    '[databases]',
    `* = host=${searchParams.get('host')} port=${searchParams.get('port')} user=${username}`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = any',
    'pool_mode = transaction',
    `default_pool_size = ${poolSize}`,
    'max_client_conn = 500',
    'server_login_retry = 1',
    'log_connections = 0',
    'log_disconnections = 0',
  ];
  writeFileSync(join(folder, 'pgbouncer.ini'), lines.join('\n'));
  const child = spawn('pgbouncer', ['pgbouncer.ini'], { ...account, cwd: folder, stdio: ['ignore', 'ignore', 'pipe'] });
  atFileEnd(async () => {
    if (child.kill('SIGKILL')) await once(child, 'exit');
    rmSync(folder, { recursive: true });
  });
  let log = '';
  child.stderr.on('data', (data) => (log += String(data)));
  await until(() => log.includes('process up'), { what: () => `PgBouncer to start:\n${log}` });
  return `postgres://${username}@127.0.0.1:${port}${pathname}`;
}
