import { createHash } from 'node:crypto';
import { outboundFetch, retryAfterMs, whyUnreachable, withDeadline } from '../platform/index.js';
import type { Delivery, Notification } from './notice.js';
import { type NotificationHandler, type NotificationsConfig, typesOf, type Webhook } from './notifications-config.js';
import { DeliveryFailed, type Receiver } from './receiver.js';

type Send = (notification: Notification, signal: AbortSignal) => unknown;

/** One for each of the config's handlers and webhooks. */
export function teamReceivers({ on = {}, webhooks = [] }: NotificationsConfig, timeoutMs: number): Receiver[] {
  const receiver = (name: string, patterns: string[], send: Send): Receiver => ({
    name,
    types: typesOf(patterns),
    receive: (delivery, signal) => sendInTime(send, notificationOf(delivery), signal, timeoutMs),
  });
  return [
    ...Object.entries(on as Record<string, NotificationHandler>).map(([pattern, handler]) =>
      receiver(`handler ${pattern}`, [pattern], (notification, signal) => handler(notification, { signal })),
    ),
    ...webhooks.map((webhook) =>
      receiver(nameOf(webhook), webhook.events ?? ['*'], (notification, signal) => post(webhook, notification, signal)),
    ),
  ];
}

/** The rest of the URL is hashed, since a path or a query often holds a token. */
function nameOf({ url }: Webhook): string {
  return `webhook ${new URL(url).host} ${createHash('sha256').update(url).digest('hex').slice(0, 8)}`;
}

function notificationOf({ id, type, createdAt, data }: Delivery): Notification {
  return { id, type, timestamp: createdAt.toISOString(), data } as Notification;
}

async function sendInTime(
  send: Send,
  notification: Notification,
  outer: AbortSignal,
  timeoutMs: number,
): Promise<void> {
  const late = new DeliveryFailed(`No answer came within ${timeoutMs} ms (limits.deliveryTimeoutMs).`);
  await withDeadline({ timeoutMs, late, signal: outer }, (signal) => send(notification, signal));
}

/** As Standard Webhooks has it. Each try is signed anew, since a receiver refuses an old timestamp. */
async function post({ url, secret }: Webhook, notification: Notification, signal: AbortSignal): Promise<void> {
  const { Webhook: Signer } = await import('standardwebhooks');
  const [body, now] = [JSON.stringify(notification), new Date()];
  const signatures = [secret].flat().map((each) => new Signer(each).sign(notification.id, now, body));
  const headers = {
    'content-type': 'application/json',
    'webhook-id': notification.id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': signatures.join(' '),
  };
  const response = await outboundFetch(url, { method: 'POST', headers, body, signal, redirect: 'manual' }).catch(
    (error: unknown) => {
      throw new DeliveryFailed(`It could not be reached (${whyUnreachable(error, url)}).`);
    },
  );
  await response.body?.cancel().catch(() => undefined);
  if (response.ok) return;
  throw new DeliveryFailed(`It answered ${response.status}.`, {
    retryAfterMs: retryAfterMs(response.headers) ?? 0,
    giveUp: response.status === 410,
  });
}
