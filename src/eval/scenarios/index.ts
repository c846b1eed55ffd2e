// Apart from the module's other entry point, so that one prompt does not wait for all this to load.
export { loadSuites, type Scenario } from './load-suites.js';
export { junitOf } from './report-junit.js';
export { percent, seconds, tableOf } from './report-table.js';
export { runSuite } from './run-suite.js';
export { Recorder, Replayer } from '../recordings/recordings.js';
