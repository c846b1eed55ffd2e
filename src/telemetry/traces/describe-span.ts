import { type Attributes, SpanKind } from '@opentelemetry/api';
import { beginningOf, DEFAULT_AGENT, DEMO_MODEL, type Settings, type StageName } from '../../platform/index.js';
import type { ModelCall, Run, RunState, ToolCall } from '../../sessions/index.js';
import type { ToolRegistry } from '../../tools/index.js';
import type { Fact, Period } from '../facts.js';
import { toolLabel } from '../tool-label.js';

// The gen_ai names are those of OpenTelemetry's conventions for generative AI.

const AGENT = 'tercet';
const TEXT_CHARS = 16_000;

export interface SpanDescription extends Period {
  /** Unique in the run, and the same in every process. */
  key: string;
  name: string;
  kind?: SpanKind;
  /** The stage that it lies in. Without one, it lies directly in the run. */
  stage?: StageName;
  attributes?: Attributes;
  /** A code. A message could quote the user. */
  error?: string;
}

export interface Knowledge {
  /** Undefined for an agent whose settings depend on the caller. */
  stagesOf(agent: string): Settings['stages'] | undefined;
  registry: ToolRegistry;
  content: boolean;
}

/** A stage is entered at most once between two visits to the queue. */
export const stageKey = (run: Run, stage: StageName) => `${stage} ${run.queuedAt.getTime()}`;

export function runSpan(run: Run, from: Date): Omit<SpanDescription, 'to'> {
  const agent = run.agent === DEFAULT_AGENT ? AGENT : run.agent;
  return {
    key: `run ${from.getTime()}`,
    name: `invoke_agent ${agent}`,
    from,
    attributes: {
      'gen_ai.operation.name': 'invoke_agent',
      'gen_ai.agent.name': agent,
      'tercet.run.turn': run.turn,
      'tercet.run.parent_id': run.parentId ?? undefined,
    },
  };
}

export function describeSpan(run: Run, fact: Fact, knowledge: Knowledge): SpanDescription | undefined {
  switch (fact.kind) {
    case 'accepted':
    case 'first-token':
      return undefined;
    case 'queued':
      return { key: `queue ${fact.from.getTime()}`, name: 'queue', from: fact.from, to: fact.to };
    case 'recovered': {
      const attributes = { 'tercet.recovery.cause': fact.cause };
      return { key: `recovery ${run.epoch}`, name: 'recovery', from: fact.at, to: fact.at, attributes };
    }
    case 'stage': {
      const { stage, failed, from, to } = fact;
      return {
        key: stageKey(run, stage),
        name: `stage ${stage}`,
        from,
        to,
        error: failed ? run.error?.code : undefined,
      };
    }
    case 'approval': {
      const { id, toolCallId, status, createdAt, decidedAt } = fact.approval;
      const attributes = { 'gen_ai.tool.call.id': toolCallId, 'tercet.approval.status': status };
      return { key: id, name: 'approval', from: createdAt, to: decidedAt ?? createdAt, attributes };
    }
    case 'model-call':
      return chatSpan(fact.call, knowledge.stagesOf(run.agent));
    case 'tool-call':
      return { ...toolSpan(fact.call, knowledge), stage: fact.stage };
    case 'ended': {
      const span = runSpan(run, fact.from);
      const said = knowledge.content ? conversationOf(fact.state) : {};
      const attributes = { ...span.attributes, ...said, 'tercet.run.status': run.status };
      return { ...span, to: fact.to, attributes, error: run.error?.code };
    }
  }
}

function chatSpan(call: ModelCall, stages: Settings['stages'] | undefined): SpanDescription {
  const { stage, model, startedAt, firstTokenMs } = call;
  const settings = stages && [stages[stage], ...stages[stage].fallbacks].find((one) => one.model === model);
  const server = settings?.baseUrl ? new URL(settings.baseUrl) : undefined;
  return {
    key: `chat ${call.position}`,
    name: `chat ${model}`,
    kind: SpanKind.CLIENT,
    stage,
    from: startedAt,
    to: new Date(startedAt.getTime() + call.durationMs),
    attributes: {
      'gen_ai.operation.name': 'chat',
      // This names the API that is spoken, whoever serves it.
      'gen_ai.provider.name': model === DEMO_MODEL ? AGENT : settings?.api === 'anthropic' ? 'anthropic' : 'openai',
      'gen_ai.request.model': model,
      'gen_ai.request.stream': true,
      'gen_ai.request.temperature': settings?.temperature,
      'gen_ai.request.top_p': settings?.topP,
      'gen_ai.request.max_tokens': settings?.maxCompletionTokens ?? settings?.maxTokens,
      'gen_ai.usage.input_tokens': call.inputTokens ?? undefined,
      'gen_ai.usage.output_tokens': call.outputTokens ?? undefined,
      'gen_ai.usage.cache_read.input_tokens': call.cachedInputTokens ?? undefined,
      'gen_ai.usage.reasoning.output_tokens': call.reasoningTokens ?? undefined,
      'server.address': server?.hostname,
      'server.port': server && Number(server.port || (server.protocol === 'https:' ? 443 : 80)),
      // Not the convention's time to the first chunk, which may be reasoning or a tool call.
      'tercet.time_to_first_text': firstTokenMs === null ? undefined : firstTokenMs / 1000,
    },
  };
}

function toolSpan(call: ToolCall, { registry, content }: Knowledge): SpanDescription {
  const { id, status, startedAt } = call;
  const label = toolLabel(call, registry);
  const to = call.finishedAt ?? new Date();
  return {
    key: id,
    name: `execute_tool ${label}`,
    from: startedAt ?? to,
    to,
    error: status === 'FAILED' || status === 'OUTCOME_UNKNOWN' ? status : undefined,
    attributes: {
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': beginningOf(call.name, 100),
      'gen_ai.tool.call.id': id,
      'gen_ai.tool.type': 'function',
      'tercet.tool.effect': call.effect ?? undefined,
      'tercet.tool.status': status,
      ...(content && {
        'gen_ai.tool.call.arguments': beginningOf(JSON.stringify(call.args), TEXT_CHARS),
        'gen_ai.tool.call.result': beginningOf(JSON.stringify(call.card?.data ?? null), TEXT_CHARS),
      }),
    },
  };
}

function conversationOf({ run, messages }: RunState): Attributes {
  const partsOf = (text = '') => [{ type: 'text', content: beginningOf(text, TEXT_CHARS) }];
  const answer = messages.find(({ id }) => id === run.answerId);
  return {
    'gen_ai.input.messages': JSON.stringify([{ role: 'user', parts: partsOf(messages[0]?.text) }]),
    'gen_ai.output.messages':
      answer && JSON.stringify([{ role: 'assistant', parts: partsOf(answer.text), finish_reason: 'stop' }]),
  };
}
