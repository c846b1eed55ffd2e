import { existsSync, readFileSync } from 'node:fs';
import { Logger } from '@nestjs/common';
import type { SpanExporter } from '@opentelemetry/sdk-trace-base';
import { outboundAgent, type TracingSettings, whyUnreachable } from '../../platform/index.js';

const logger = new Logger('Tracing');

/** The SDK's exporter, which by itself loses spans in silence. This one says so, once for each outage. */
export async function createExporter({ url, protocol }: TracingSettings): Promise<SpanExporter> {
  const { OTLPTraceExporter } = await (protocol === 'http/json'
    ? import('@opentelemetry/exporter-trace-otlp-http')
    : import('@opentelemetry/exporter-trace-otlp-proto'));
  const agent = await outboundAgent(certificates());
  const exporter = new OTLPTraceExporter({ url, httpAgentOptions: agent && (() => agent) });
  let failing = false;
  return {
    export: (spans, done) =>
      exporter.export(spans, (result) => {
        if (result.error && !failing) {
          const reason = whyUnreachable(result.error, url);
          logger.warn(`Spans are being lost, as ${new URL(url).origin} does not take them: ${reason}`);
        }
        failing = result.error !== undefined;
        done(result);
      }),
    shutdown: () => exporter.shutdown(),
  };
}

/** The SDK reads these variables only for an agent that it makes itself. Like it, this goes on without a missing file. */
function certificates() {
  const read = (name: string) => {
    const path = process.env[`OTEL_EXPORTER_OTLP_TRACES_${name}`] || process.env[`OTEL_EXPORTER_OTLP_${name}`];
    return path && existsSync(path) ? readFileSync(path) : undefined;
  };
  return { ca: read('CERTIFICATE'), cert: read('CLIENT_CERTIFICATE'), key: read('CLIENT_KEY') };
}
