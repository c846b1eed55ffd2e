import { SignJWT } from 'jose';
import { card, defineConfig, defineTool, ToolError } from 'tercet';
import { z } from 'zod';

/** Tercet never keeps the user's own token, so the tool signs one that is good for a minute. */
function tokenFor(caller) {
  return new SignJWT()
    .setProtectedHeader({ alg: 'HS256' })
    .setSubject(caller.userId)
    .setAudience('billing')
    .setExpirationTime('1m')
    .sign(new TextEncoder().encode(process.env.BILLING_SECRET));
}

async function billing(method, path, { caller, idempotencyKey, signal }) {
  const response = await fetch(new URL(path, process.env.BILLING_URL), {
    method,
    headers: { authorization: `Bearer ${await tokenFor(caller)}`, 'idempotency-key': idempotencyKey },
    signal,
  });
  // A ToolError says that nothing happened. After a 5xx nobody knows, so that is an ordinary error.
  if (response.status === 404) throw new ToolError('There is no such invoice.');
  if (!response.ok) throw new Error(`The billing API answered ${response.status}.`);
  return response.json();
}

export default defineConfig({
  tools: [
    defineTool({
      name: 'send_invoice',
      description: 'Email an invoice to its customer.',
      input: z.object({ id: z.string().regex(/^[0-9]+$/) }),
      effect: 'external',
      // The billing API acts once on each key, so after a crash the call can safely be made again.
      idempotent: true,

      async preview({ id }, context) {
        const invoice = await billing('GET', `/invoices/${id}`, context);
        return card({ type: 'invoice_card.v1', data: invoice, text: `Send invoice ${id} to ${invoice.email}?` });
      },

      async execute({ id }, context) {
        const invoice = await billing('POST', `/invoices/${id}/send`, context);
        return card({ type: 'invoice_card.v1', data: invoice, text: `Invoice ${id} was sent to ${invoice.email}.` });
      },
    }),
  ],
});
