import { lchownSync, mkdtempSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** Whom Postgres runs as. Undefined means the user who started Tercet. */
export type Account = { uid: number; gid: number } | undefined;

const NOBODY = { uid: 65_534, gid: 65_534 };

/** Postgres refuses to be root. In root's place it is whoever owns the cluster already, or else nobody. */
export function accountFor(cluster?: string): Account {
  if (process.getuid?.() !== 0) return undefined;
  const owner = cluster ? statSync(cluster, { throwIfNoEntry: false }) : undefined;
  return owner?.uid ? { uid: owner.uid, gid: owner.gid } : NOBODY;
}

export function canReach(account: Account, folder: string): boolean {
  if (!account) return true;
  const path = realpathSync(folder);
  const { uid, gid, mode } = statSync(path);
  const search = uid === account.uid ? 0o100 : gid === account.gid ? 0o010 : 0o001;
  return (mode & search) !== 0 && (path === dirname(path) || canReach(account, dirname(path)));
}

/** The folder itself changes hands last, so that its owner shows whether the work was finished. */
export function handOver(folder: string, account: Account): void {
  if (!account || statSync(folder).uid === account.uid) return;
  for (const entry of [...readdirSync(folder, { recursive: true, encoding: 'utf8' }), '.']) {
    lchownSync(join(folder, entry), account.uid, account.gid);
  }
}

/** A folder that only the account can enter, with a path that is plain and short enough to hold a socket. */
export function makeRuntimeFolder(account: Account): string {
  const usable = /^\/[\w./-]{0,64}$/.test(tmpdir()) && canReach(account, tmpdir());
  const folder = mkdtempSync(join(usable ? tmpdir() : '/tmp', 'tercet-'));
  handOver(folder, account);
  return folder;
}
