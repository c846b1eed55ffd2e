export { RunExport } from './run-export.js';
export { RunExportModule } from './run-export.module.js';
