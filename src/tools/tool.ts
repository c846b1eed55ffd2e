import { type Limits, withDeadline } from '../platform/index.js';
import { type CheckedRule, checkRule } from './approval-rule.js';
import { asError } from './as-error.js';
import type { Card } from './card.js';
import { bytesOf, jsonCard, toCard } from './to-card.js';
import type { ContextWithDb, Effect, ReconcileContext, ToolContext } from './tool-context.js';
import type { JsonSchema, ToolDefinition } from './tool-definition.js';
import { ToolFault } from './tool-error.js';
import { type ParsedInput, ToolInput } from './tool-input.js';

/** Only a call's result can move to storage. A preview, and the card that a button leaves, stay whole in their rows. */
const ROW_CARD_BYTES = 1024 * 1024;

/** A checked definition. Every call into the user's code is bounded in time, and every result is a storable card. */
export class Tool {
  readonly name: string;
  readonly description: string;
  readonly effect: Effect;
  readonly idempotent: boolean;
  readonly repeatable: boolean;
  readonly untrusted: boolean;
  readonly canReconcile: boolean;
  readonly runsAs: 'background' | 'callback' | null;
  readonly callbackTimeoutMs: number | undefined;
  readonly inputSchema: JsonSchema;
  readonly timeoutMs: number;
  /** For all but `execute`, which in a background tool alone may take long. */
  private readonly briefTimeoutMs: number;
  private readonly input: ToolInput;

  constructor(
    private readonly definition: ToolDefinition,
    private readonly limits: Pick<Limits, 'toolTimeoutMs' | 'backgroundTimeoutMs' | 'toolResultBytes'>,
  ) {
    this.name = definition.name;
    this.description = definition.description;
    this.effect = definition.effect;
    this.idempotent = definition.idempotent ?? false;
    this.repeatable = definition.repeatable ?? false;
    this.untrusted = definition.untrusted ?? false;
    this.canReconcile = definition.reconcile !== undefined;
    this.runsAs = definition.callback ? 'callback' : definition.background ? 'background' : null;
    this.callbackTimeoutMs = definition.callbackTimeoutMs;
    this.timeoutMs =
      definition.timeoutMs ?? (definition.background ? limits.backgroundTimeoutMs : limits.toolTimeoutMs);
    this.briefTimeoutMs = definition.background ? Math.min(this.timeoutMs, limits.toolTimeoutMs) : this.timeoutMs;
    this.input = new ToolInput(definition.input);
    this.inputSchema = this.input.schema;
  }

  /** A zod schema's refinements are the user's code too. */
  async parse(args: unknown): Promise<ParsedInput> {
    try {
      return await this.timed(undefined, () => this.input.parse(args));
    } catch {
      return { ok: false, problem: `The arguments could not be checked within ${this.briefTimeoutMs} ms.` };
    }
  }

  /** Nothing if the call needs no approval. */
  async ruleFor(input: unknown, context: ContextWithDb): Promise<CheckedRule | undefined> {
    const { approval = this.effect === 'read' ? 'never' : 'always' } = this.definition;
    if (typeof approval === 'function')
      return checkRule(await this.bounded(context, (inner) => approval(input, inner)));
    return checkRule(typeof approval === 'string' ? approval === 'always' : approval);
  }

  async preview(input: unknown, context: ContextWithDb): Promise<Card> {
    const { definition } = this;
    const result = await this.bounded(context, (inner) =>
      definition.preview ? definition.preview(input, inner) : input,
    );
    if (result === undefined)
      throw new ToolFault('The preview returned nothing. It must return a card or a JSON value.');
    const preview = this.cardOf(result);
    if (bytesOf(preview) <= ROW_CARD_BYTES) return preview;
    throw new ToolFault(`The preview has ${bytesOf(preview)} bytes, and one may have ${ROW_CARD_BYTES}.`);
  }

  async execute(input: unknown, context: ToolContext): Promise<Card> {
    const result = await this.bounded(context, (inner) => this.definition.execute(input, inner), this.timeoutMs);
    // A callback tool's is dropped, and may be anything, such as an HTTP client's response.
    return this.cardOf(this.runsAs === 'callback' ? undefined : result);
  }

  /** The call's result, or null if it did not happen. */
  async reconcile(input: unknown, context: ReconcileContext): Promise<Card | null> {
    const result = await this.bounded(context, (inner) => this.definition.reconcile?.(input, inner));
    if (result === undefined || result === false) {
      throw new ToolFault(
        `reconcile returned ${result}. It must return the result, or null if the call did not happen.`,
      );
    }
    return result === null ? null : this.cardOf(result);
  }

  hasAction(key: string): boolean {
    return Object.hasOwn(this.definition.actions ?? {}, key);
  }

  async act(key: string, card: Card, context: ToolContext): Promise<Card> {
    const result = await this.bounded(context, (inner) =>
      this.definition.actions?.[key]?.(structuredClone(card), inner),
    );
    if (result === undefined) return { ...card, actions: card.actions.filter((action) => action.key !== key) };
    const next = this.cardOf(result);
    if (bytesOf(next) <= ROW_CARD_BYTES) return next;
    // The action has happened, so this is no failure.
    return jsonCard(`Done. The new card was too large to keep. It began: ${jsonCard(next.data).text}`);
  }

  private cardOf(result: unknown): Card {
    return toCard(result, this.limits.toolResultBytes);
  }

  private bounded<Context extends ToolContext>(
    context: Context,
    work: (context: Context) => unknown,
    timeoutMs?: number,
  ): Promise<unknown> {
    return this.timed(context.signal, (signal) => work({ ...context, signal }), timeoutMs);
  }

  private async timed<T>(
    outer: AbortSignal | undefined,
    work: (signal: AbortSignal) => T | Promise<T>,
    timeoutMs = this.briefTimeoutMs,
  ): Promise<T> {
    const late = new ToolFault(`The tool did not finish within ${timeoutMs} ms.`);
    try {
      return await withDeadline({ timeoutMs, late, signal: outer }, work);
    } catch (error) {
      throw outer?.aborted && error === outer.reason ? error : asError(error);
    }
  }
}
