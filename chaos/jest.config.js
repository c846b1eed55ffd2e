import base from '../jest.config.js';

export default { ...base, rootDir: '..', roots: ['<rootDir>/chaos'], testRegex: 'chaos/(?:chaos|schedules)\\.ts$' };
