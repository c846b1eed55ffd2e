#!/usr/bin/env node
import module from 'node:module';

// From Node 22. It helps only what is loaded afterwards, hence the dynamic import.
(module as { enableCompileCache?: () => unknown }).enableCompileCache?.();
const { main } = await import('./cli/index.js');
await main(process.argv);
