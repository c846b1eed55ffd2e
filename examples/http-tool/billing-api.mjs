import { once } from 'node:events';
import { createServer } from 'node:http';
import { jwtVerify } from 'jose';

const INVOICE = { id: '7', owner: 'user-1', email: 'customer@example.com' };

/** Stands in for your own API. It has one invoice, which only its owner can see or send. */
export async function startBillingApi(secret) {
  const sent = new Map();

  async function statusOf({ method, url, headers }) {
    const token = headers.authorization?.replace('Bearer ', '') ?? '';
    const { payload } = await jwtVerify(token, new TextEncoder().encode(secret), { audience: 'billing' });
    if (url.split('/')[2] !== INVOICE.id || payload.sub !== INVOICE.owner) return 404;
    if (method === 'POST') sent.set(headers['idempotency-key'], INVOICE.email);
    return 200;
  }

  const server = createServer((request, response) => {
    void statusOf(request)
      .catch(() => 401)
      .then((status) => response.writeHead(status).end(JSON.stringify(status === 200 ? INVOICE : {})));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, sent, close: () => server.close() };
}
