import { Logger } from '@nestjs/common';
import type { SpanExporter } from '@opentelemetry/sdk-trace-base';
import { messageOf, type TracingSettings } from '../../platform/index.js';

const logger = new Logger('Tracing');

/** The SDK's exporter, which by itself loses spans in silence. This one says so, once for each outage. */
export async function createExporter({ url, protocol }: TracingSettings): Promise<SpanExporter> {
  const { OTLPTraceExporter } = await (protocol === 'http/json'
    ? import('@opentelemetry/exporter-trace-otlp-http')
    : import('@opentelemetry/exporter-trace-otlp-proto'));
  const exporter = new OTLPTraceExporter({ url });
  let failing = false;
  return {
    export: (spans, done) =>
      exporter.export(spans, (result) => {
        if (result.error && !failing) {
          logger.warn(`Spans are being lost, as ${new URL(url).origin} does not take them: ${messageOf(result.error)}`);
        }
        failing = result.error !== undefined;
        done(result);
      }),
    shutdown: () => exporter.shutdown(),
  };
}
