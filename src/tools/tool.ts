import type { Limits } from '../platform/index.js';
import type { Card } from './card.js';
import { toCard } from './to-card.js';
import type { Effect, ToolContext } from './tool-context.js';
import type { JsonSchema, ToolDefinition } from './tool-definition.js';
import { ToolError, ToolFault } from './tool-error.js';
import { type ParsedInput, ToolInput } from './tool-input.js';

/** A checked definition. Every call into the user's code is bounded in time, and every result is a storable card. */
export class Tool {
  readonly name: string;
  readonly description: string;
  readonly effect: Effect;
  readonly idempotent: boolean;
  readonly repeatable: boolean;
  readonly inputSchema: JsonSchema;
  readonly timeoutMs: number;
  private readonly input: ToolInput;

  constructor(
    private readonly definition: ToolDefinition,
    private readonly limits: Pick<Limits, 'toolTimeoutMs' | 'toolResultBytes'>,
  ) {
    this.name = definition.name;
    this.description = definition.description;
    this.effect = definition.effect;
    this.idempotent = definition.idempotent ?? false;
    this.repeatable = definition.repeatable ?? false;
    this.timeoutMs = definition.timeoutMs ?? limits.toolTimeoutMs;
    this.input = new ToolInput(definition.input);
    this.inputSchema = this.input.schema;
  }

  parse(args: unknown): Promise<ParsedInput> {
    return this.input.parse(args);
  }

  async needsApproval(input: unknown, context: ToolContext): Promise<boolean> {
    const { approval = this.effect === 'read' ? 'never' : 'always' } = this.definition;
    if (typeof approval === 'string') return approval === 'always';
    // A rule that forgets to return must not wave the call through.
    return (await this.bounded(context, (inner) => approval(input, inner))) !== false;
  }

  preview(input: unknown, context: ToolContext): Promise<Card> {
    return this.cardFrom(context, (inner) => (this.definition.preview ? this.definition.preview(input, inner) : input));
  }

  execute(input: unknown, context: ToolContext): Promise<Card> {
    return this.cardFrom(context, (inner) => this.definition.execute(input, inner));
  }

  hasAction(key: string): boolean {
    return Object.hasOwn(this.definition.actions ?? {}, key);
  }

  async act(key: string, card: Card, context: ToolContext): Promise<Card> {
    if (!this.hasAction(key)) throw new ToolError(`The tool "${this.name}" has no action "${key}".`);
    return this.cardFrom(context, (inner) => this.definition.actions?.[key]?.(structuredClone(card), inner));
  }

  private async cardFrom(context: ToolContext, work: (context: ToolContext) => unknown): Promise<Card> {
    return toCard(await this.bounded(context, work), this.limits.toolResultBytes);
  }

  private async bounded(context: ToolContext, work: (context: ToolContext) => unknown): Promise<unknown> {
    context.signal.throwIfAborted();
    const controller = new AbortController();
    const { signal } = controller;
    const aborted = new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
    const forward = () => controller.abort(context.signal.reason);
    const expire = () => controller.abort(new ToolFault(`The tool did not finish within ${this.timeoutMs} ms.`));
    context.signal.addEventListener('abort', forward);
    const timer = setTimeout(expire, this.timeoutMs);
    try {
      return await Promise.race([aborted, (async () => work({ ...context, signal }))()]);
    } finally {
      clearTimeout(timer);
      context.signal.removeEventListener('abort', forward);
    }
  }
}
