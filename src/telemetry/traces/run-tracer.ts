import { type Context, ROOT_CONTEXT, type Span, SpanStatusCode, trace, type Tracer } from '@opentelemetry/api';
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { createHash } from 'node:crypto';
import { type TracingSettings, within } from '../../platform/index.js';
import type { Run } from '../../sessions/index.js';
import type { Fact } from '../facts.js';
import { describeSpan, type Knowledge, runSpan, type SpanDescription, stageKey } from './describe-span.js';
import { createExporter } from './exporter.js';

const LAST_EXPORT_MS = 2000;

const spanIdOf = (run: Run, key: string) => createHash('sha256').update(`${run.id} ${key}`).digest('hex').slice(0, 16);

/**
 * A run moves between processes and may pause for a day, so no span is kept open in memory. Each is made once it is over,
 * and its id follows from the run's rows: any process can name a parent that another will send later.
 *
 * Nothing is registered globally, so an app's own OpenTelemetry set-up is left alone.
 */
export class RunTracer {
  private readonly provider: BasicTracerProvider;
  private readonly tracer: Tracer;
  /** The SDK takes ids only from a generator. */
  private nextIds = { traceId: '', spanId: '' };

  static async start(settings: TracingSettings, knowledge: Omit<Knowledge, 'content'>): Promise<RunTracer> {
    const processor = new BatchSpanProcessor(await createExporter(settings));
    return new RunTracer(processor, { ...knowledge, content: settings.content });
  }

  private constructor(
    processor: BatchSpanProcessor,
    private readonly knowledge: Knowledge,
  ) {
    this.provider = new BasicTracerProvider({
      resource: defaultResource()
        .merge(resourceFromAttributes({ 'service.name': 'tercet' }))
        .merge(detectResources({ detectors: [envDetector] })),
      idGenerator: { generateTraceId: () => this.nextIds.traceId, generateSpanId: () => this.nextIds.spanId },
      spanProcessors: [processor],
    });
    this.tracer = this.provider.getTracer('tercet');
  }

  record(run: Run, facts: Fact[]): void {
    for (const fact of facts) {
      const description = describeSpan(run, fact, this.knowledge);
      if (!description) continue;
      const span = this.begin(run, description, this.parentOf(run, fact, description));
      if (description.error) {
        span.setAttribute('error.type', description.error).setStatus({ code: SpanStatusCode.ERROR });
      }
      span.end(description.to);
    }
  }

  /** A collector that is unavailable does not hold up the shutdown. */
  async stop(): Promise<void> {
    const flushed = this.provider.shutdown().catch(() => undefined);
    await within(LAST_EXPORT_MS, flushed);
  }

  private parentOf(run: Run, fact: Fact, { stage }: SpanDescription): Context {
    const sender = senderOf(run);
    if (fact.kind === 'ended' && !run.retriedAt) return sender;
    // Begun only for the sampler's verdict, which is the same in every process. It is not ended, and so not sent.
    const first = this.begin(run, runSpan(run, run.createdAt), sender).spanContext();
    // A retry has a span of its own, under that of the first try.
    const tried = fact.kind === 'ended' ? run.createdAt : (run.retriedAt ?? run.createdAt);
    const key = stage ? stageKey(run, stage) : runSpan(run, tried).key;
    return trace.setSpanContext(ROOT_CONTEXT, { ...first, spanId: spanIdOf(run, key) });
  }

  private begin(run: Run, { key, name, kind, from, attributes }: Omit<SpanDescription, 'to'>, parent: Context): Span {
    this.nextIds = { traceId: run.id.replaceAll('-', ''), spanId: spanIdOf(run, key) };
    const shared = { 'tercet.run.id': run.id, 'gen_ai.conversation.id': run.lineage?.rootSessionId ?? run.sessionId };
    return this.tracer.startSpan(name, { kind, startTime: from, attributes: { ...shared, ...attributes } }, parent);
  }
}

function senderOf({ traceParent }: Run): Context {
  if (!traceParent) return ROOT_CONTEXT;
  const [, traceId = '', spanId = '', flags = ''] = traceParent.split('-');
  return trace.setSpanContext(ROOT_CONTEXT, { traceId, spanId, traceFlags: parseInt(flags, 16), isRemote: true });
}
