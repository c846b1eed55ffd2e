import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ConfigError } from '../errors/config-error.js';
import { messageOf } from '../errors/message-of.js';
import type { Environment } from './variables.js';

/** The default export of the config file, not yet checked; `{}` where there is none. */
export async function importConfigFile(env: Environment): Promise<object> {
  const named = env.TERCET_CONFIG?.trim();
  const path = resolve(named || 'tercet.config.mjs');
  if (!existsSync(path)) {
    if (named) throw new ConfigError([`TERCET_CONFIG names ${path}, which does not exist.`]);
    return {};
  }

  let exported: unknown;
  try {
    exported = ((await import(pathToFileURL(path).href)) as { default?: unknown }).default;
  } catch (error) {
    const hint = error instanceof SyntaxError ? ` \`node --check ${path}\` shows where.` : '';
    throw new ConfigError([`${path} could not be loaded: ${messageOf(error).replace(/\.?$/, '.')}${hint}`]);
  }
  if (typeof exported === 'object' && exported && !Array.isArray(exported)) return exported;
  throw new ConfigError([`${path} must have an object as its default export: export default { … }.`]);
}
