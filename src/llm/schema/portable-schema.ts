import { mergeSchemas, type SchemaNode, type Subschema, typesOf } from '../../platform/json-schema/index.js';
import { foldUnion } from './fold-union.js';

const NUMBER = { kept: ['minimum', 'maximum'], told: ['exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'] };

/** By type: the rules that every provider takes, and those that the description has to tell. Any other keyword is left out. */
const RULES: Record<string, { kept: string[]; told: string[] }> = {
  string: { kept: ['minLength', 'maxLength'], told: ['format', 'pattern', 'contentEncoding'] },
  number: NUMBER,
  integer: NUMBER,
  array: { kept: ['minItems', 'maxItems'], told: ['uniqueItems'] },
  object: { kept: [], told: ['minProperties', 'maxProperties', 'dependentRequired'] },
};

/** Anchored, and in the syntax that the regular expressions of Python and Go share. */
const PLAIN_PATTERN = /^\^(?:\\[dsw.\\/+*?()[\]{}|^$-]|\((?:\?:|(?!\?))|\[(?![:\]]|\^\])|[^\\([])*\$$/;
const LONG_PATTERN_CHARS = 80;

/** A flat schema in the keywords that OpenAI, Anthropic, Gemini and Ollama all take: one `type` or an `anyOf`, at each level. */
export function portableSchema(schema: Subschema): SchemaNode {
  if (typeof schema === 'boolean') return {};
  const {
    description,
    default: byDefault,
    examples,
    example,
    ...rules
  } = schema.properties ? foldUnion(schema) : schema;
  const variants = joinEnums(distinct(variantsOf(rules)));
  const { description: inner, ...body } =
    variants.length > 1 ? { anyOf: variants, description: '' } : (variants[0] ?? {});
  const shown = [examples ?? example ?? []].flat().slice(0, 2);
  const words = [description, inner, shown.length > 0 && tell({ examples: shown })].filter(Boolean).join(' ');
  return { ...body, ...(words && { description: words }), ...(byDefault != null && { default: byDefault }) };
}

function variantsOf({ anyOf, ...node }: SchemaNode): SchemaNode[] {
  // A union beside `items` or `enum` only narrows what they already say.
  if (anyOf && !node.items && !node.enum) {
    // Each branch gets the type and the bounds that stand beside the union.
    const shared = Object.fromEntries(
      Object.entries(node).filter(([key, rule]) => key === 'type' || typeof rule === 'number'),
    );
    const branches = anyOf.map((branch) => portableSchema(mergeSchemas([branch, shared])));
    return branches.flatMap((branch) =>
      branch.anyOf && !branch.description ? (branch.anyOf as SchemaNode[]) : [branch],
    );
  }
  const values = 'const' in node ? [node.const] : node.enum;
  const types = node.type ? typesOf(node) : impliedTypes(node, values);
  const fitting = (type: string) => values?.filter((value) => typeOf(value) === type.replace('integer', 'number'));
  return types.flatMap((type) => (fitting(type)?.length === 0 ? [] : [ofType(type, node, fitting(type))]));
}

function impliedTypes(node: SchemaNode, values: unknown[] | undefined): string[] {
  if (values) return [...new Set(values.map(typeOf))];
  if (node.properties) return ['object'];
  return node.items || node.prefixItems ? ['array'] : [];
}

function typeOf(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

function ofType(type: string, node: SchemaNode, values: unknown[] | undefined): SchemaNode {
  const rules = RULES[type] ?? { kept: [], told: [] };
  // zod gives every integer the bounds of a double, which tell a model nothing.
  const matters = (value: unknown) =>
    value !== undefined && value !== false && !(Math.abs(Number(value)) >= 2 ** 53 - 1);
  const picked = (keywords: string[]) =>
    Object.fromEntries(keywords.filter((keyword) => matters(node[keyword])).map((keyword) => [keyword, node[keyword]]));
  const kept: SchemaNode = { type, ...picked(rules.kept) };
  const told: SchemaNode = picked(rules.told);
  const keep = (keyword: string) => {
    kept[keyword] = told[keyword];
    delete told[keyword];
  };

  // zod spells out each format as a pattern too, of up to 300 characters.
  if (told.format && (told.pattern?.length ?? 0) > LONG_PATTERN_CHARS) delete told.pattern;
  if (told.format === 'date-time') keep('format');
  if (told.pattern && PLAIN_PATTERN.test(told.pattern)) keep('pattern');
  if (values && type !== 'null') {
    told.enum = values;
    // Gemini takes only strings there, and no empty one.
    if (type === 'string' && !values.includes('')) keep('enum');
  }
  if (type === 'array') addItems(node, kept, told);
  if (type === 'object') addProperties(node, kept, told);
  return Object.keys(told).length > 0 ? { ...kept, description: tell(told) } : kept;
}

function addItems({ prefixItems = [], items }: SchemaNode, kept: SchemaNode, told: SchemaNode): void {
  const all = [...prefixItems, ...(items ? [items] : [])];
  kept.items = all.length > 0 ? portableSchema({ anyOf: all }) : {};
  if (prefixItems.length > 0 && items === false) kept.maxItems ??= prefixItems.length;
  if (prefixItems.length > 0 && (kept.items as SchemaNode).anyOf) {
    told.order = prefixItems.map((item) => (item as SchemaNode).description ?? (item as SchemaNode).type ?? 'any');
  }
}

function addProperties(node: SchemaNode, kept: SchemaNode, told: SchemaNode): void {
  const { required = [], additionalProperties: others } = node;
  const needed = new Set(required);
  // Gemini refuses a required name that is not among the properties.
  const fields = new Map(Object.entries(node.properties ?? {}).filter(([, field]) => field !== false));
  for (const name of needed) if (!fields.has(name)) fields.set(name, {});
  const copies = [...fields].map(([name, field]) => [name, portableSchema(needed.has(name) ? field : optional(field))]);
  if (copies.length > 0) kept.properties = Object.fromEntries(copies) as Record<string, SchemaNode>;
  if (needed.size > 0) kept.required = required;

  const values = portableSchema(others ?? true);
  if (Object.keys(values).length > 0) told.additionalProperties = values;
}

/** Where null is the default, leaving the field out says the same in fewer tokens. */
function optional(field: Subschema): Subschema {
  if (typeof field === 'boolean' || field.default !== null) return field;
  return {
    ...field,
    ...(field.anyOf && { anyOf: field.anyOf.filter((branch) => (branch as SchemaNode).type !== 'null') }),
    ...(Array.isArray(field.type) && { type: field.type.filter((type) => type !== 'null') }),
  };
}

function distinct(variants: SchemaNode[]): SchemaNode[] {
  return [...new Map(variants.map((variant) => [JSON.stringify(variant), variant])).values()];
}

/** A union of fixed strings is one `enum`. */
function joinEnums(variants: SchemaNode[]): SchemaNode[] {
  const isBare = (variant: SchemaNode) => variant.enum && Object.keys(variant).length === 2;
  const values = [...new Set(variants.filter(isBare).flatMap((variant) => variant.enum))];
  return values.length > 0 ? [{ type: 'string', enum: values }, ...variants.filter((each) => !isBare(each))] : variants;
}

function tell(rules: Record<string, unknown>): string {
  const pairs = Object.entries(rules).map(
    ([name, rule]) => `${name}: ${typeof rule === 'string' ? rule : JSON.stringify(rule)}`,
  );
  return `(${pairs.join(', ')})`;
}
