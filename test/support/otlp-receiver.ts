import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { atFileEnd } from './clean-up.js';
import { until } from './until.js';

const flatten = (attributes = []) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

/** An OTLP/HTTP endpoint on loopback. It keeps every request, and reads the spans of those in JSON. */
export async function startOtlpReceiver() {
  const requests = [];
  const server = createServer((request, response) => {
    void buffer(request).then((body) => {
      requests.push({ path: request.url, headers: request.headers, body });
      response.writeHead(receiver.status).end();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atFileEnd(() => server.close().closeAllConnections());

  const receiver = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    status: 200,
    requests,
    spansOf: (run: { id: string }) =>
      requests
        .filter(({ headers }) => headers['content-type'] === 'application/json')
        .flatMap(({ body }) => JSON.parse(body.toString()).resourceSpans)
        .flatMap(({ resource, scopeSpans }) =>
          scopeSpans[0].spans.map((span) => ({
            ...span,
            service: flatten(resource.attributes)['service.name'],
            attributes: flatten(span.attributes),
            from: BigInt(span.startTimeUnixNano),
            to: BigInt(span.endTimeUnixNano),
          })),
        )
        .filter(({ attributes }) => attributes['tercet.run.id'] === run.id),
    /** Each process sends its own, in its own time. */
    waitFor: (run: { id: string }, count: number) =>
      until(() => receiver.spansOf(run).length >= count && receiver.spansOf(run), {
        what: () =>
          `${count} spans; there are: ${receiver
            .spansOf(run)
            .map(({ name }) => name)
            .join(', ')}`,
      }),
  };
  return receiver;
}
