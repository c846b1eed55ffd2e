import { type FormattedExecutionResult, type GraphQLSchema, isObjectType, OperationTypeNode } from 'graphql';
import type { Limits } from '../config/limits.js';
import { formatRefusal } from './format-error.js';
import { ReplyTooLarge, sizeOf } from './reply-size.js';

const ROOTS_AT_ONCE = 4;

/** By the context of each operation. */
const meters = new WeakMap<object, ReadMeter>();

/** Counts what one query reads. Its cost cannot tell that beforehand: a row may hold ten bytes or a million. */
class ReadMeter {
  refusal: ReplyTooLarge | undefined;
  private bytes = 0;
  private roots = 0;
  private reading = 0;
  private readonly waiting: (() => void)[] = [];
  private readonly counted = new WeakSet<object>();

  constructor(private readonly limits: Limits) {}

  async read(resolve: () => unknown, isRoot: boolean): Promise<unknown> {
    // Were all the aliases of a field to start together, each would have asked for its rows before any was counted.
    if (isRoot && ++this.roots > ROOTS_AT_ONCE) await new Promise<void>((go) => this.waiting.push(go));
    this.reading++;
    try {
      if (this.refusal) throw this.refusal;
      const value = await resolve();
      const most = this.limits.graphqlReplyBytes;
      this.bytes += sizeOf(value, most - this.bytes, this.counted);
      if (this.bytes > most) throw new ReplyTooLarge(this.limits);
      return value;
    } catch (error) {
      if (error instanceof ReplyTooLarge) this.refusal = error;
      throw error;
    } finally {
      if (--this.reading === 0 && this.waiting.length > 0) setImmediate(() => this.startMoreRoots());
    }
  }

  private startMoreRoots(): void {
    if (this.reading === 0) for (const go of this.waiting.splice(0, ROOTS_AT_ONCE)) go();
  }
}

/** Only queries are metered. A mutation's fields already take turns, and a subscription reads for one event at a time. */
export function meterReads(schema: GraphQLSchema, limits: Limits): GraphQLSchema {
  const types = Object.values(schema.getTypeMap())
    .filter(isObjectType)
    .filter(({ name }) => !name.startsWith('__'));
  for (const field of types.flatMap((type) => Object.values(type.getFields()))) {
    const { resolve } = field;
    if (!resolve) continue;
    field.resolve = (source, args, context: object, info) => {
      // REST shows one run through these resolvers, in a schema of its own.
      if (info.operation.operation !== OperationTypeNode.QUERY || !info.schema.getMutationType())
        return resolve(source, args, context, info);
      if (!meters.has(context)) meters.set(context, new ReadMeter(limits));
      return meters.get(context)!.read(() => resolve(source, args, context, info), !info.path.prev);
    };
  }
  return schema;
}

/** What to send in place of a result that is too large, or for which too much was read. */
export function refusalOfReply(result: object, context: object, limits: Limits): FormattedExecutionResult | undefined {
  const most = limits.graphqlReplyBytes;
  const refusal = meters.get(context)?.refusal ?? (sizeOf(result, most) > most ? new ReplyTooLarge(limits) : undefined);
  return refusal && { data: null, errors: [formatRefusal(refusal)] };
}
