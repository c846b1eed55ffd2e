// Serves in this very process, so that the signals which npm passes on reach the server.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

await import('./set-up.mjs');
process.argv.splice(2, 0, 'serve');
await import(pathToFileURL(resolve('dist/cli.js')).href);
