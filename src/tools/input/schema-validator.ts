import { createRequire } from 'node:module';
import type { Ajv, ErrorObject, ValidateFunction } from 'ajv';
import { splitNumber } from 'lossless-json';
import { compilePattern, type SchemaNode, type Subschema } from '../../platform/json-schema/index.js';
import type { Issue } from './issues.js';

const require = createRequire(import.meta.url);

/** Checks values against a normalized schema or any part of it. Each part is compiled when it is first needed. */
export class SchemaValidator {
  // An Ajv never forgets a schema, and those of clients and MCP servers come and go. So each has its own.
  private ajv: Ajv | undefined;
  private readonly compiled = new Map<SchemaNode, ValidateFunction>();

  constructor(readonly root: SchemaNode) {}

  fits(schema: Subschema, value: unknown): boolean {
    return typeof schema === 'boolean' ? schema : this.validatorOf(schema)(value);
  }

  issuesOf(value: unknown): Issue[] {
    const validate = this.validatorOf(this.root);
    return validate(value) ? [] : (validate.errors ?? []).map(toIssue);
  }

  private validatorOf(schema: SchemaNode): ValidateFunction {
    let validate = this.compiled.get(schema);
    if (!validate) {
      validate = (this.ajv ??= createAjv()).compile({ ...schema, $defs: this.root.$defs ?? {} });
      this.compiled.set(schema, validate);
    }
    return validate;
  }
}

function createAjv(): Ajv {
  const Ajv2020 = require('ajv/dist/2020.js') as typeof Ajv;
  const ajv = new Ajv2020({
    strict: false,
    strictNumbers: true,
    allErrors: true,
    // Or a parameter called "constructor" would never count as left out.
    ownProperties: true,
    meta: false,
    validateSchema: false,
    addUsedSchema: false,
    logger: false,
    code: { regExp: Object.assign((pattern: string) => compilePattern(pattern), { code: 'compilePattern' }) },
  });
  (require('ajv-formats') as (ajv: Ajv) => void)(ajv);
  return ajv.removeKeyword('multipleOf').addKeyword({
    keyword: 'multipleOf',
    type: 'number',
    errors: false,
    error: { message: ({ schema }) => `must be a multiple of ${String(schema)}` },
    validate: (step: number, value: number) => isMultiple(value, step),
  });
}

/** In decimal, as both were written: in binary 19.99 is no multiple of 0.01. */
function isMultiple(value: number, step: number): boolean {
  const [dividend, divisor] = [decimalOf(value), decimalOf(step)];
  const least = Math.min(dividend.power, divisor.power);
  const scaled = ({ digits, power }: typeof dividend) => digits * 10n ** BigInt(power - least);
  return scaled(dividend) % scaled(divisor) === 0n;
}

function decimalOf(value: number): { digits: bigint; power: number } {
  const { digits, exponent } = splitNumber(String(value));
  return { digits: BigInt(digits), power: exponent - digits.length + 1 };
}

function toIssue({ instancePath, message = 'is not valid', params }: ErrorObject): Issue {
  const detail: unknown =
    params.additionalProperty ?? params.unevaluatedProperty ?? params.allowedValues ?? params.allowedValue;
  return {
    path: instancePath
      .split('/')
      .slice(1)
      .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~')),
    rule: detail === undefined ? message : `${message} (${JSON.stringify(detail)})`,
    wantsNumber: /number|integer/.test(String(params.type)),
  };
}
