export { RunError, type RunOptions, type RunResult, TercetRunner } from './tercet-runner.js';
