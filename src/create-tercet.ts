import { openTercet, type Tercet } from './open-tercet.js';
import { loadDotEnv, type Role } from './platform/config/index.js';
import type { TercetConfig } from './tercet-config.js';

/**
 * Tercet for a `main.ts` of your own. It reads the environment and `.env` and migrates, as `tercet serve` does, but
 * leaves signals to you: call `close` on SIGTERM.
 */
export async function createTercet(config: TercetConfig = {}, { role }: { role?: Role } = {}): Promise<Tercet> {
  loadDotEnv();
  return openTercet(config, { env: process.env, role });
}
