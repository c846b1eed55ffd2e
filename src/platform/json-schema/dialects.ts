import { isNumber } from 'lossless-json';
import { keepsDigits } from '../text/lossless-json.js';
import { HOLDS_MAP, isJsonObject, type SchemaNode } from './json-schema.js';
import { NUMERIC_KEYWORDS } from './keyword-faults.js';

// Real schemas mix dialects and seldom name the right one, so each keyword is read by its shape and not by `$schema`.

type Written = Record<string, unknown>;

const TYPE_NAMES = new Map(
  Object.entries({
    dict: 'object',
    list: 'array',
    tuple: 'array',
    str: 'string',
    int: 'integer',
    long: 'integer',
    float: 'number',
    double: 'number',
    bool: 'boolean',
  }),
);

/** One level of a schema from an older draft, OpenAPI or a code generator, in the words of draft 2020-12. */
export function toDraft2020(written: Written): SchemaNode {
  const steps = [
    withoutEmpties,
    withNumbers,
    withTypes,
    withBounds,
    withTuple,
    withDependencies,
    withRequired,
    withEnum,
  ];
  return withNull(steps.reduce((node, step) => step(node), written));
}

/** Go writes null for what is not set, and PHP writes an empty map as a list. */
function withoutEmpties(node: Written): Written {
  const isEmpty = (keyword: string, value: unknown) =>
    value === null
      ? keyword !== 'default' && keyword !== 'const'
      : Array.isArray(value) && value.length === 0 && [...HOLDS_MAP, 'enum', 'items', 'allOf'].includes(keyword);
  return Object.fromEntries(Object.entries(node).filter(([keyword, value]) => !isEmpty(keyword, value)));
}

function withNumbers(node: Written): Written {
  const quoted = NUMERIC_KEYWORDS.filter((keyword) => typeof node[keyword] === 'string' && isNumber(node[keyword]));
  return { ...node, ...Object.fromEntries(quoted.map((keyword) => [keyword, Number(node[keyword])])) };
}

function withTypes(node: Written): Written {
  const { type, ...untyped } = node;
  const named = (name: unknown) =>
    typeof name === 'string' ? (TYPE_NAMES.get(name.toLowerCase()) ?? name.toLowerCase()) : (name ?? 'null');
  const types = [...new Set([type ?? []].flat().map(named))];
  if (types.length === 0 || types.includes('any')) return untyped;
  return { ...node, type: Array.isArray(type) ? types : types[0] };
}

/** Draft 4 has `minimum: 0, exclusiveMinimum: true`. */
function withBounds(written: Written): Written {
  const node = { ...written };
  for (const [bound, exclusive] of [
    ['minimum', 'exclusiveMinimum'],
    ['maximum', 'exclusiveMaximum'],
  ] as const) {
    if (typeof node[exclusive] !== 'boolean') continue;
    const applies = node[exclusive] && bound in node;
    if (applies) node[exclusive] = node[bound];
    delete node[applies ? bound : exclusive];
  }
  return node;
}

function withTuple({ additionalItems, ...node }: Written): Written {
  if (!Array.isArray(node.items)) return node;
  const { items, ...rest } = node;
  return { ...rest, prefixItems: items, ...(additionalItems !== undefined && { items: additionalItems }) };
}

function withDependencies({ dependencies, ...node }: Written): Written {
  if (!isJsonObject(dependencies)) return node;
  const those = (lists: boolean) =>
    Object.fromEntries(Object.entries(dependencies).filter(([, value]) => Array.isArray(value) === lists));
  return { dependentRequired: those(true), dependentSchemas: those(false), ...node };
}

/** Draft 3, and many a hand, put `required: true` on the property. */
function withRequired(node: Written): Written {
  const { required, ...rest } = node;
  const listed = typeof required === 'boolean' ? [] : (required ?? []);
  if (!Array.isArray(listed)) return node;
  const marked = Object.entries(isJsonObject(node.properties) ? node.properties : {})
    .filter(([, property]) => isJsonObject(property) && property.required === true)
    .map(([name]) => name);
  const names = [...new Set([...(listed as unknown[]), ...marked])];
  return names.length > 0 || Array.isArray(required) ? { ...node, required: names } : rest;
}

/** Two slips that leave an `enum` which no value can meet, and have only one reading. */
function withEnum(node: Written): Written {
  const { enum: values, ...rest } = node;
  if (!Array.isArray(values) || !values.every((value) => typeof value === 'string')) return node;
  if (node.type === 'array') return { ...rest, items: { enum: values, ...(isJsonObject(node.items) && node.items) } };
  const numeric = (node.type === 'integer' || node.type === 'number') && values.every(isNumber);
  return numeric ? { ...node, enum: values.map((value) => (keepsDigits(value) ? Number(value) : value)) } : node;
}

function withNull({ nullable, 'x-nullable': swagger, ...node }: Written): Written {
  if (nullable !== true && swagger !== true) return node;
  if (['$ref', 'allOf', 'anyOf', 'oneOf', 'const'].some((keyword) => keyword in node)) {
    const { description, default: byDefault, ...rules } = node;
    return {
      ...(description !== undefined && { description }),
      ...(byDefault !== undefined && { default: byDefault }),
      anyOf: [rules, { type: 'null' }],
    };
  }
  return {
    ...node,
    ...(node.type !== undefined && { type: [...new Set([node.type, 'null'].flat())] }),
    ...(Array.isArray(node.enum) && { enum: [...new Set([...(node.enum as unknown[]), null])] }),
  };
}
