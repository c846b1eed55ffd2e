export { AdminOnly, Public } from '../platform/index.js';
export * from './access.js';
export { AuthModule } from './auth.module.js';
export * from './caller.js';
export { CurrentCaller } from './current-caller.decorator.js';
export { type Identified, type Identify, readCaller } from './identify.js';
export { RateLimiter } from './rate-limiter.js';
export { signToken } from './sign-token.js';
