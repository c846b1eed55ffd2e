export { pageOf } from './comparison-page.js';
export { compare, readResult, summaryOf } from './comparison.js';
export { verdictOf } from './intervals.js';
