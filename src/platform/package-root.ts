import { fileURLToPath } from 'node:url';

/** The folder that holds Tercet's package.json and dist/, wherever it is installed. */
export const packageRoot = fileURLToPath(new URL('../..', import.meta.url));
