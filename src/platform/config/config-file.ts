import { existsSync, readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ConfigError } from '../errors/config-error.js';
import { messageOf } from '../errors/message-of.js';
import { importTypeScript, TYPESCRIPT } from './import-typescript.js';
import type { Environment } from './variables.js';

const LOADED = /^tercet\.config\.[cm]?[jt]s$/;
/** What a user may expect to be loaded. Backups such as tercet.config.ts.bak are not among them. */
const LOOKS_LIKE_CONFIG = /^\.?tercet[._-]config\.([cm]?[jt]sx?|json[5c]?|ya?ml|toml)$/i;
const MJS = 'tercet.config.mjs';

/** The default export of the config file, not yet checked; `{}` where there is none. */
export async function importConfigFile(env: Environment): Promise<object> {
  const named = env.TERCET_CONFIG?.trim();
  const name = named || findConfigFile();
  if (!name) return {};
  const path = resolve(name);
  if (named && !existsSync(path)) throw new ConfigError([`TERCET_CONFIG names ${path}, which does not exist.`]);

  let exported: unknown;
  try {
    const module = (await (TYPESCRIPT.test(path)
      ? importTypeScript(path)
      : import(pathToFileURL(path).href))) as object;
    exported = defaultOf(module);
  } catch (error) {
    const reason = messageOf(error)
      .replace(/\s+/g, ' ')
      .replace(/[. ]*$/, '.');
    throw new ConfigError([`${path} could not be loaded: ${reason}${hintFor(error, path)}`]);
  }
  if (typeof exported === 'object' && exported && !Array.isArray(exported)) return exported;
  throw new ConfigError([`${path} must have an object as its default export: export default { … }.`]);
}

export function configFilesHere(): string[] {
  return readdirSync('.').filter((name) => LOOKS_LIKE_CONFIG.test(name));
}

/** Without its config a server would start with no tenants and no approval rules, so none is passed over in silence. */
function findConfigFile(): string | undefined {
  const found = configFilesHere();
  const loadable = found.filter((name) => LOADED.test(name));
  if (found.length === 0) return undefined;
  if (loadable.length === 0) {
    throw new ConfigError([
      `${found.join(' and ')} would not be loaded. The config is a module named tercet.config.ts or ${MJS}.`,
    ]);
  }
  // A .mjs file is often compiled from the .ts file beside it, and 1.0.0 starts with it whatever else is there.
  const chosen = loadable.includes(MJS) ? MJS : loadable.length === 1 ? loadable[0] : undefined;
  const howToChoose = 'Keep one, or name one in TERCET_CONFIG.';
  if (!chosen) throw new ConfigError([`There are several config files: ${loadable.join(', ')}. ${howToChoose}`]);
  for (const other of found.filter((name) => name !== chosen)) {
    console.error(`${other} is not loaded, because ${chosen} is. ${howToChoose}`);
  }
  return chosen;
}

function defaultOf(module: { default?: unknown }): unknown {
  // Compiled to CommonJS, `export default` lies one level further down.
  const exported = module.default as { __esModule?: boolean; default?: unknown } | undefined;
  return exported?.__esModule ? exported.default : exported;
}

function hintFor(error: unknown, path: string): string {
  if (TYPESCRIPT.test(path)) return '';
  if (error instanceof SyntaxError) return ` \`node --check ${path}\` shows where.`;
  const { code } = Object(error) as NodeJS.ErrnoException;
  return code === 'ERR_UNKNOWN_FILE_EXTENSION' ? ' To use TypeScript, name the config file tercet.config.ts.' : '';
}
