import type { TercetConfig } from '../app/index.js';
import { importConfigFile } from '../platform/config/index.js';

/** Imports the config file as `tercet serve` does, so a test needs no build step for TypeScript. By default the current folder's. */
export function loadConfig(path?: string): Promise<TercetConfig> {
  return importConfigFile({ TERCET_CONFIG: path });
}
