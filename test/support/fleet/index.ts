export { startCommitProxy } from './commit-proxy.js';
export * from './fleet.js';
export type { Visit } from './outside.js';
export { type OwnPostgres, startOwnPostgres } from './own-postgres.js';
export { startPooler } from './pooler.js';
export { Valkey } from './valkey.js';
