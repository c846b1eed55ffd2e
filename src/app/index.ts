export { createTercet, type OpenOptions, type OpenTercet, openTercet, type Tercet } from './open-tercet.js';
export { defineConfig, type TercetConfig } from './tercet-config.js';
