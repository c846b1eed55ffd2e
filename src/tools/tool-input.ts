import type { z } from 'zod';
import { messageOf, storableJson } from '../platform/index.js';
import {
  flattenSchema,
  isJsonObject,
  normalizeSchema,
  parameterNames,
  portableName,
  type SchemaNode,
  type Subschema,
  typesOf,
} from '../platform/json-schema/index.js';
import { stepBeforeRepair } from './input/before-repair.js';
import { guardZod } from './input/guard-zod.js';
import { type Checked, describeIssues } from './input/issues.js';
import { checkWithJsonSchema } from './input/json-schema-check.js';
import { SchemaValidator } from './input/schema-validator.js';
import { checkWithZod } from './input/zod-check.js';
import { describeZod } from './input/zod-schema.js';
import type { JsonSchema, StandardSchema } from './tool-definition.js';

type Args = Record<string, unknown>;

/**
 * `args` is the canonical JSON, which is stored, shown and compared (with `isDeepStrictEqual`: keys keep their order).
 * Parsing it again gives the same `args`. `input` is what the tool's functions get.
 */
export type ParsedInput = { ok: true; args: Args; input: unknown } | { ok: false; problem: string };

const STRUCTURE = ['properties', 'additionalProperties', 'required', '$ref', 'allOf', 'anyOf', 'oneOf'];

/** The one path from arguments, whoever wrote them, to a tool's input: repair, validate, and make canonical. */
export class ToolInput {
  /** In draft 2020-12, whatever the source was. */
  readonly schema: JsonSchema;
  private readonly check: (sent: Args) => Checked | Promise<Checked>;
  private realNames: Map<string, string> | undefined;

  /** Throws, naming the field, if the schema cannot be used. */
  constructor(source: StandardSchema | JsonSchema) {
    const zod = zodOf(source);
    const described = zod && describeZod(zod);
    const validator = new SchemaValidator(objectSchemaOf(described?.schema ?? (source as JsonSchema)));
    this.schema = validator.root;
    if (described) {
      const [prepare, guarded] = [stepBeforeRepair(zod), guardZod(zod)];
      this.check = (sent) => checkWithZod(prepare(sent), guarded, validator, described.preprocesses);
    } else {
      this.check = (sent) => checkWithJsonSchema(sent, validator);
    }
  }

  async parse(args: unknown): Promise<ParsedInput> {
    if (!isJsonObject(args)) return { ok: false, problem: 'the arguments: must be a JSON object' };
    try {
      const sent = this.withRealNames(storableJson(args));
      const checked = await this.check(sent);
      return 'issues' in checked
        ? { ok: false, problem: describeIssues(checked.issues, sent) }
        : { ok: true, ...checked };
    } catch (error) {
      return { ok: false, problem: describeIssues([{ path: [], rule: messageOf(error) }], args) };
    }
  }

  private withRealNames(args: Args): Args {
    const names = (this.realNames ??= new Map(parameterNames(this.schema).map((name) => [portableName(name), name])));
    return Object.fromEntries(Object.entries(args).map(([key, value]) => [names.get(key) ?? key, value]));
  }
}

function zodOf(source: StandardSchema | JsonSchema): z.ZodType | undefined {
  // `~standard` alone does not tell: zod also puts it on the JSON Schemas that it makes.
  if ('_zod' in source) return source as unknown as z.ZodType;
  const { vendor = 'zod' } = (source['~standard'] ?? {}) as { vendor?: string };
  // Another library's object schema would pass for a JSON Schema that takes anything.
  if ('_def' in source || vendor !== 'zod') throw new Error('only zod 4 and JSON Schema are supported');
  return undefined;
}

function objectSchemaOf(source: JsonSchema): SchemaNode {
  const { schema, faults } = normalizeSchema(source);
  if (faults.length > 0) throw new Error(faults.slice(0, 5).join('; '));
  // `{}` takes anything, but `{ city: z.string() }` is a slip that would let anything through.
  const said = Object.keys(schema).filter((keyword) => keyword !== 'description' && keyword !== 'title');
  const isSchema = schema.type || said.length === 0 || said.some((keyword) => STRUCTURE.includes(keyword));
  if (!isSchema || !mayBeObject(schema.type ? { type: schema.type } : flattenSchema(schema))) {
    throw new Error('it must describe an object, with type: "object"');
  }
  return { properties: {}, ...schema, type: 'object' };
}

function mayBeObject(schema: Subschema): boolean {
  if (typeof schema === 'boolean') return schema;
  return schema.type ? typesOf(schema).includes('object') : (schema.anyOf?.some(mayBeObject) ?? true);
}
