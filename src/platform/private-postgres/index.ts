// An entry point of its own that loads no framework, so that Postgres can start while the rest is still loading.
export { openPrivatePostgres, type PrivatePostgres } from './private-postgres.js';
export { startThrowawayPostgres, type ThrowawayPostgres } from './throwaway-postgres.js';
