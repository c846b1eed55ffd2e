import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import type { Notification } from '../../src/outbox/index.js';
import { atFileEnd } from './clean-up.js';

type Reply = { status: number; headers?: Record<string, string> } | void;

export const newSecret = (): string => `whsec_${randomBytes(32).toString('base64')}`;

/** A team's endpoint, which checks each request with the standard's own package. */
export class WebhookReceiver {
  readonly secret = newSecret();
  /** Every try that verified, taken or not. */
  readonly tries: (Notification & { at: number })[] = [];
  readonly unverified: string[] = [];
  reply: (notification: Notification) => Reply | Promise<Reply> = () => undefined;

  private readonly server = createServer((request, response) => {
    const answer = async () => {
      const body = await text(request);
      let notification: Notification;
      try {
        notification = new Webhook(this.secret).verify(body, request.headers as Record<string, string>) as Notification;
        if (notification.id !== request.headers['webhook-id']) throw new Error('The ids differ.');
      } catch (error) {
        this.unverified.push(String(error));
        return response.writeHead(401).end();
      }
      this.tries.push({ ...notification, at: Date.now() });
      const { status, headers } = (await this.reply(notification)) ?? { status: 204 };
      return response.writeHead(status, headers).end();
    };
    answer().catch(() => response.destroy());
  });

  static async start(): Promise<WebhookReceiver> {
    const receiver = new WebhookReceiver();
    await once(receiver.server.listen(0, '127.0.0.1'), 'listening');
    atFileEnd(() => receiver.server.close().closeAllConnections());
    return receiver;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/hooks/token-in-path`;
  }

  triesFor({ id }: { id: string }): WebhookReceiver['tries'] {
    return this.tries.filter(({ data }) => data.userId === id);
  }
}
