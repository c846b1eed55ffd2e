/** A schema in draft 2020-12, as `normalizeSchema` gives it: each `$ref` is `#/$defs/NAME`, and no keyword is malformed. */
export interface SchemaNode {
  [keyword: string]: unknown;
  $ref?: string;
  $defs?: Record<string, Subschema>;
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  pattern?: string;
  required?: string[];
  properties?: Record<string, Subschema>;
  patternProperties?: Record<string, Subschema>;
  additionalProperties?: Subschema;
  dependentSchemas?: Record<string, Subschema>;
  prefixItems?: Subschema[];
  items?: Subschema;
  allOf?: Subschema[];
  anyOf?: Subschema[];
  oneOf?: Subschema[];
  if?: Subschema;
  else?: Subschema;
}

export type Subschema = SchemaNode | boolean;

export const DEFS = '#/$defs/';

/** The keywords that hold one schema, a list of them, and a map of them. */
export const HOLDS_ONE = [
  'items',
  'contains',
  'additionalProperties',
  'propertyNames',
  'unevaluatedItems',
  'unevaluatedProperties',
  'not',
  'if',
  'then',
  'else',
];
export const HOLDS_LIST = ['prefixItems', 'allOf', 'anyOf', 'oneOf'];
export const HOLDS_MAP = ['properties', 'patternProperties', 'dependentSchemas'];

export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function typesOf({ type }: SchemaNode): string[] {
  return type === undefined ? [] : [type].flat();
}

export function targetOf(ref: string, root: SchemaNode): Subschema {
  return root.$defs?.[ref.slice(DEFS.length)] ?? true;
}

export function mapValues<From, To>(
  record: Record<string, From>,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

/** A copy with each schema directly inside it changed. `path` leads from the node to that schema. */
export function mapSubschemas(node: SchemaNode, change: (inner: Subschema, path: string) => Subschema): SchemaNode {
  return mapValues(node, (value, keyword) => {
    if (HOLDS_ONE.includes(keyword)) return change(value as Subschema, keyword);
    if (HOLDS_LIST.includes(keyword)) {
      return (value as Subschema[]).map((inner, index) => change(inner, `${keyword}.${index}`));
    }
    if (!HOLDS_MAP.includes(keyword)) return value;
    return mapValues(value as Record<string, Subschema>, (inner, name) => change(inner, `${keyword}.${name}`));
  });
}
