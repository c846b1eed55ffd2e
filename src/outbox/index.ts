export { insertDeliveries, type NewDelivery } from './deliveries.js';
export { FailedDeliveries } from './failed-deliveries.js';
export type { Notice, Notification, NotificationData, NotificationType } from './notice.js';
export { type NotificationsConfig, type Webhook, webhookSecrets } from './notifications-config.js';
export { Outbox } from './outbox.js';
export { OutboxModule } from './outbox.module.js';
export { NotYet } from './receiver.js';
