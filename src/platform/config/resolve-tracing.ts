import type { TracingSettings } from './settings.js';
import type { Variables } from './variables.js';

/** Reads OpenTelemetry's own variables as its SDKs do, except that there is no default endpoint. */
export function resolveTracing(variables: Variables): { tracing: TracingSettings | undefined; faults: string[] } {
  const base = variables.OTEL_EXPORTER_OTLP_ENDPOINT;
  const url = variables.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT ?? (base && `${base}/v1/traces`);
  if (!url || variables.OTEL_SDK_DISABLED || variables.OTEL_TRACES_EXPORTER === 'none') {
    return { tracing: undefined, faults: [] };
  }

  const protocol = variables.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL ?? variables.OTEL_EXPORTER_OTLP_PROTOCOL;
  if (protocol === 'http/protobuf' || protocol === 'http/json') {
    return { tracing: { url, protocol, content: variables.TERCET_TRACE_CONTENT }, faults: [] };
  }
  const name = `OTEL_EXPORTER_OTLP_${variables.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL ? 'TRACES_' : ''}PROTOCOL`;
  return {
    tracing: undefined,
    faults: [`${name} must be http/protobuf or http/json. A collector usually takes those on port 4318.`],
  };
}
