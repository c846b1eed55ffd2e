export { AgUiModule } from './ag-ui.module.js';
