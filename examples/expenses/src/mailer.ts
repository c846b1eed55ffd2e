import { createServer, type IncomingMessage, type Server } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { z } from 'zod';

const MOST_BYTES = 1024 * 1024;

const notification = z.object({
  id: z.string(),
  data: z.object({
    tenantId: z.string(),
    userId: z.string(),
    approvalId: z.string(),
    /** Null when the user is asked, in the chat. */
    approvers: z.object({ roles: z.array(z.string()) }).nullable(),
  }),
});

export interface Mail {
  /** A webhook can come twice, and then has the same id. Give it to your mail service as the idempotency key. */
  id: string;
  tenantId: string;
  toRoles: string[];
  text: string;
}

export interface MailerOptions {
  secret: string;
  linkTo(approvalId: string): string;
  send(mail: Mail): void | Promise<void>;
}

/** Receives Tercet's webhook, and tells the managers. In a real product this is a route of your own backend. */
export function createMailer(options: MailerOptions): Server {
  const webhook = new Webhook(options.secret);

  async function receive(request: IncomingMessage): Promise<number> {
    if (!(Number(request.headers['content-length']) <= MOST_BYTES)) return 413;
    let body: unknown;
    try {
      body = webhook.verify(await text(request), request.headers as Record<string, string>);
    } catch {
      return 401;
    }
    const { id, data } = notification.parse(body);
    const { tenantId, userId, approvalId, approvers } = data;
    if (approvers) {
      await options.send({
        id,
        tenantId,
        toRoles: approvers.roles,
        text: `${userId} asks for your approval: ${options.linkTo(approvalId)}`,
      });
    }
    return 204;
  }

  return createServer((request, response) => {
    // After a 500, Tercet sends it again.
    const failed = (error: unknown): number => {
      console.error(error);
      return 500;
    };
    void receive(request)
      .catch(failed)
      .then((status) => response.writeHead(status).end());
  });
}
