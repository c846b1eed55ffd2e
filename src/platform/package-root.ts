import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

/** The folder that holds Tercet's package.json and dist/, wherever it is installed. */
export const packageRoot = fileURLToPath(new URL('../..', import.meta.url));

export const { version: packageVersion } = createRequire(import.meta.url)('../../package.json') as { version: string };
