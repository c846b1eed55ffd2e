// For `npm pack` and an install from git: the build, with the type declarations that running and testing do without.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const TSC = 'node_modules/typescript/bin/tsc';

// npm also runs this after `npm ci --omit=dev`, which leaves nothing to build with.
if (existsSync(TSC)) {
  await import('./build.mjs');
  execFileSync(process.execPath, [TSC, '--project', 'tsconfig.build.json'], { stdio: 'inherit' });
}
