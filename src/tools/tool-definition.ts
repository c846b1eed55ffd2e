import type { ApprovalRule } from './approval-rule.js';
import type { Card } from './card.js';
import type { ContextWithDb, Effect, ReconcileContext, ToolContext } from './tool-context.js';

export type JsonSchema = Record<string, unknown>;

/** Infers the type of a tool's input. Of the libraries that implement this interface, only zod 4 is supported. */
export interface StandardSchema<Input = unknown> {
  readonly '~standard': {
    readonly types?: { readonly output: Input } | undefined;
    validate(value: unknown): Validation<Input> | Promise<Validation<Input>>;
  };
}

type Validation<Input> =
  | { readonly value: Input; readonly issues?: undefined }
  | { readonly issues: readonly { message: string; path?: readonly (PropertyKey | { key: PropertyKey })[] }[] };

/** The context of a tool with the given effect: only an `external` tool has no `db`. */
export type ContextFor<E extends Effect> = E extends 'external' ? ToolContext : ContextWithDb;

// Declared through methods, whose parameters are bivariant, so that tools with different inputs fit in one list.
interface Callbacks<Input, E extends Effect> {
  approval(input: Input, context: ContextWithDb): boolean | ApprovalRule | Promise<boolean | ApprovalRule>;
  action(card: Card, context: ContextFor<E>): unknown;
}

/** What a tool is. */
export interface ToolOptions<Input = unknown, E extends Effect = Effect> {
  /** Letters, digits, `_` and `-`; at most 64. */
  name: string;
  /** For the model: what the tool does and when to call it. */
  description: string;
  /** A zod schema or a JSON Schema, of an object. */
  input: StandardSchema<Input> | JsonSchema;
  /** `read` changes nothing, `database` writes only through `context.db`, and anything else is `external`. */
  effect: E;
  /** By default `never` for a `read` tool and `always` for the others. */
  approval?: 'always' | 'never' | ApprovalRule | Callbacks<Input, E>['approval'];
  /** Its results hold text that outsiders wrote. Once a session has had one, no standing approval applies in it. */
  untrusted?: boolean;
  /** An `external` tool that does nothing new when called again with the same `idempotencyKey`. */
  idempotent?: boolean;
  /** The same call twice in a row is meant, as with a key press or a poll. Otherwise a repeated write is not run. */
  repeatable?: boolean;
  /** It runs as a task: the chat goes on, and the user is told its result in a follow-up. */
  background?: boolean;
  /** It runs as a task, and `execute` only starts the work. Its result is the first that is posted to `context.callbackUrl`. */
  callback?: boolean;
  /** Replaces `limits.callbackTimeoutMs`. */
  callbackTimeoutMs?: number;
  /** Replaces `limits.toolTimeoutMs` or, for a `background` tool, `limits.backgroundTimeoutMs`. */
  timeoutMs?: number;
}

/** What a tool does. Each function returns a card or any JSON value; `execute` and an action may return nothing. */
export interface ToolHandler<Input = unknown, E extends Effect = Effect> {
  execute(input: Input, context: ContextFor<E>): unknown;
  /** What the user is asked to approve. It is made again before the call, and new `data` means a new question. */
  preview?(input: Input, context: ContextWithDb): unknown;
  /**
   * Finds out what became of an `external` call whose outcome is unknown. Returns its result if it happened, and `null` if it
   * did not and no longer can. Throws if it cannot tell, and is then asked again later.
   */
  reconcile?(input: Input, context: ReconcileContext): unknown;
  /** The buttons of this tool's cards, by key. Each has the tool's effect, and returns the card to show instead. */
  actions?: Record<string, Callbacks<Input, E>['action']>;
}

export interface ToolDefinition<Input = unknown, E extends Effect = Effect>
  extends ToolOptions<Input, E>, ToolHandler<Input, E> {}

/** Adds types: `input` is inferred from a zod schema, and `context.db` from the effect. */
export function defineTool<Input = Record<string, unknown>, E extends Effect = Effect>(
  definition: ToolDefinition<Input, E>,
): ToolDefinition<NoInfer<Input>, NoInfer<E>> {
  return definition;
}
