// Runs bench/model/main.ts, compiled first so that Node 20 can run it too.
import { build } from 'esbuild';

// Inside this package, where `tercet` names the package itself.
const outfile = '.tercet/bench-model.mjs';
await build({
  entryPoints: ['bench/model/main.ts'],
  outfile,
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
  tsconfigRaw: {},
});
await import(new URL(`../${outfile}`, import.meta.url).href);
