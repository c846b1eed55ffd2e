// Runs the benchmark bench/NAME/main.ts, compiled first so that Node 20 can run it too.
import { build } from 'esbuild';

const [name] = process.argv.splice(2, 1);
// Inside this package, where `tercet` names the package itself.
const outfile = `.tercet/bench-${name}.mjs`;
await build({
  entryPoints: [`bench/${name}/main.ts`],
  outfile,
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
  tsconfigRaw: {},
});
await import(new URL(`../${outfile}`, import.meta.url).href);
