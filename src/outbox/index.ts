export { OutboxModule } from './outbox.module.js';
export { type Notice, Outbox } from './outbox.js';
