import { createRequire } from 'node:module';
import type { Ajv, ErrorObject } from 'ajv';
import { z } from 'zod';
import { beginningOf, messageOf } from '../platform/index.js';
import type { JsonSchema, StandardSchema } from './tool-definition.js';

type Refusal = { ok: false; problem: string };
/** `args` is the canonical JSON: what is stored, shown and compared. Parsing it again gives the same `args` and `input`. */
export type ParsedInput = { ok: true; args: Record<string, unknown>; input: unknown } | Refusal;
type Checked = { ok: true; input: unknown } | Refusal;
type Check = (args: unknown) => Checked | Promise<Checked>;

const PROBLEM_CHARS = 2000;
const require = createRequire(import.meta.url);

/** A tool's arguments: the JSON Schema that models and clients are shown, and the check behind it. */
export class ToolInput {
  readonly schema: JsonSchema;
  private readonly check: Check;

  /** Throws if the schema cannot be used. */
  constructor(source: StandardSchema | JsonSchema) {
    const { $schema: dialect, ...schema } = isStandard(source) ? jsonSchemaOf(source) : source;
    if (schema.type !== 'object') throw new Error('it must describe an object, with type: "object"');
    this.schema = { properties: {}, ...schema };
    this.check = isStandard(source) ? standardCheck(source) : jsonSchemaCheck(schema, dialect);
  }

  async parse(args: unknown): Promise<ParsedInput> {
    try {
      const parsed = await this.checked(args);
      if (parsed.ok || typeof args !== 'object' || args === null || Array.isArray(args)) return parsed;
      // Many models write null for a field that they mean to leave out.
      const given = Object.entries(args).filter(([, value]) => value !== null);
      return given.length < Object.keys(args).length ? await this.checked(Object.fromEntries(given)) : parsed;
    } catch (error) {
      return refusal([messageOf(error)]);
    }
  }

  private async checked(args: unknown): Promise<ParsedInput> {
    const result = await this.check(args);
    return result.ok ? { ...result, args: args as Record<string, unknown> } : result;
  }
}

function isStandard(source: StandardSchema | JsonSchema): source is StandardSchema {
  // `~standard` alone does not tell: zod also puts it on the JSON Schemas that it makes.
  return '_zod' in source || '_def' in source;
}

function jsonSchemaOf(source: StandardSchema): JsonSchema {
  if (!('_zod' in source)) throw new Error('only zod 4 and JSON Schema are supported');
  return z.toJSONSchema(source as z.ZodType, { io: 'input' });
}

function standardCheck(source: StandardSchema): Check {
  return async (args) => {
    const result = await source['~standard'].validate(args);
    if (!result.issues) return { ok: true, input: result.value };
    return refusal(
      result.issues.map(({ path = [], message }) => {
        const field = path.map((part) => String(typeof part === 'object' ? part.key : part)).join('.');
        return field ? `${field}: ${message}` : message;
      }),
    );
  };
}

function jsonSchemaCheck(schema: JsonSchema, dialect: unknown): Check {
  const validate = validatorFor(dialect).compile(schema);
  return (args) => {
    // Defaults are filled in place, and the stored arguments must stay as they were sent.
    const input = structuredClone(args);
    return validate(input) ? { ok: true, input } : refusal((validate.errors ?? []).map(describe));
  };
}

const validators = new Map<string, Ajv>();

function validatorFor(dialect: unknown): Ajv {
  const entry = typeof dialect === 'string' && dialect.includes('draft-0') ? 'ajv' : 'ajv/dist/2020.js';
  let ajv = validators.get(entry);
  if (!ajv) {
    const Validator = require(entry) as typeof Ajv;
    ajv = new Validator({ strict: false, allErrors: true, useDefaults: true, addUsedSchema: false, logger: false });
    (require('ajv-formats') as (ajv: Ajv) => void)(ajv);
    validators.set(entry, ajv);
  }
  return ajv;
}

function describe({ instancePath, message, params }: ErrorObject): string {
  const detail: unknown = params.additionalProperty ?? params.allowedValues;
  const field = instancePath.slice(1).replaceAll('/', '.') || 'the arguments';
  return `${field} ${message}${detail === undefined ? '' : ` (${JSON.stringify(detail)})`}`;
}

function refusal(problems: string[]): Refusal {
  return { ok: false, problem: beginningOf(problems.join('; '), PROBLEM_CHARS) };
}
