export { AdminOnly, Public } from '../platform/index.js';
export { AuthModule } from './auth.module.js';
export * from './caller.js';
export { CurrentCaller } from './current-caller.decorator.js';
export type { Claims, Identify } from './identify.js';
export { LOCAL_CALLER } from './local-gate.js';
export { signToken } from './sign-token.js';
