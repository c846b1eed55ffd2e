export * from './card.js';
export * from './tool-context.js';
export * from './tool-error.js';
