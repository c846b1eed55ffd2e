import { readFileSync, statSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parse } from 'dotenv';

/** Fills in the process's own environment, since the config file and the AWS SDK read their variables from there. */
export function loadDotEnv(): void {
  // Python projects often keep a virtual environment in a folder of this name.
  if (!statSync('.env', { throwIfNoEntry: false })?.isFile()) return;
  for (const [name, value] of Object.entries(parse(legacyHookDecode(readFileSync('.env'))))) {
    if (value && !process.env[name]) process.env[name] = value;
  }
}
