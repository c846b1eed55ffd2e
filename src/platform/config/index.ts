// An entry point of its own that loads no framework, for commands that must answer or get going at once.
export { ConfigError } from '../errors/config-error.js';
export { configFilesHere, importConfigFile } from './config-file.js';
export type { AgentConfig, SettingsConfig } from './config-schema.js';
export { packageRoot } from '../package-root.js';
export { resolveZone } from '../time/times.js';
export { loadDotEnv } from './dot-env.js';
export { DEFAULT_LIMITS, type Limits } from './limits.js';
export { type LoadedSettings, type LoadOptions, loadSettings } from './load-settings.js';
export { HOW_TO_NAME_A_MODEL } from './resolve-stages.js';
export { checkWritten, closedObject } from './schema-faults.js';
export * from './settings.js';
export { localUrl } from './urls.js';
export { type Environment, misspeltVariables, readVariables } from './variables.js';
