import { z } from 'zod';
import { checkWritten, closedObject, didYouMean } from '../platform/index.js';
import { type Notification, NOTIFICATION_TYPES, type NotificationType } from './notice.js';

type Pattern = NotificationType | '*' | `${string}.*`;

/** It is tried again if it throws. `signal` aborts at `limits.deliveryTimeoutMs`. */
export type NotificationHandler = (notification: Notification, context: { signal: AbortSignal }) => unknown;

export interface Webhook {
  url: string;
  /** `whsec_` and the base64 of 24 to 64 random bytes. While you change it, give both: each signs. */
  secret: string | string[];
  /** By default all. */
  events?: Pattern[];
}

export interface NotificationsConfig {
  /** Handlers, by a type or a pattern such as `approval.*`. They run in a worker. */
  on?: Partial<Record<Pattern, NotificationHandler>> | undefined;
  webhooks?: Webhook[] | undefined;
}

const MOST_WEBHOOKS = 50;

export function typesOf(patterns: string[]): NotificationType[] {
  const matches = (type: string, pattern: string) =>
    pattern === type || pattern === '*' || pattern === type.replace(/\..*/, '.*');
  return NOTIFICATION_TYPES.filter((type) => patterns.some((pattern) => matches(type, pattern)));
}

const isSecret = (text: unknown) => {
  const bytes = z.base64().safeParse(/^whsec_(.*)/s.exec(String(text))?.[1]).data;
  const { length } = Buffer.from(bytes ?? '', 'base64');
  return length >= 24 && length <= 64;
};

const webhook = closedObject({
  url: z
    .url({ protocol: /^https?$/, error: 'must be an http or https URL', abort: true })
    .refine((url) => !new URL(url).username && !new URL(url).password, 'must hold no user name or password'),
  secret: z.custom(
    (secret) => [secret].flat().length > 0 && [secret].flat().every(isSecret),
    'must be "whsec_" and the base64 of 24 to 64 random bytes. Make them with: openssl rand -base64 32',
  ),
  events: z.array(z.string()).min(1).optional(),
});

const schema = z.object({
  on: z
    .record(
      z.string(),
      z.custom((handler) => typeof handler === 'function', 'must be a function'),
    )
    .optional(),
  webhooks: z.array(webhook).max(MOST_WEBHOOKS).optional(),
});

export function notificationFaults(config: NotificationsConfig): string[] {
  const { value, faults } = checkWritten(schema, config);
  if (!value) return faults.map(({ message }) => `In the config, ${message}`);
  const { on = {}, webhooks = [] } = value;
  const hint = (pattern: string) =>
    didYouMean(pattern, [...NOTIFICATION_TYPES]) || ` The types are ${NOTIFICATION_TYPES.join(', ')}.`;
  return [
    ...[...Object.keys(on), ...webhooks.flatMap(({ events = [] }) => events)]
      .filter((pattern) => typesOf([pattern]).length === 0)
      .map((pattern) => `In the config, "${pattern}" is not a type of notification.${hint(pattern)}`),
    ...webhooks.flatMap(({ url }, index) =>
      webhooks.findIndex((other) => other.url === url) < index
        ? [`In the config, webhooks[${index}] has the url of an earlier one. Join their events.`]
        : [],
    ),
  ];
}

/** To be kept out of the log. The config need not have been checked yet. */
export function webhookSecrets({ webhooks }: NotificationsConfig): { secret: unknown }[] {
  return [webhooks].flat().flatMap((each) => [each?.secret].flat().map((secret) => ({ secret })));
}
