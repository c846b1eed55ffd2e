import { mapSubschemas, mapValues, type SchemaNode, type Subschema, targetOf } from './json-schema.js';

const MOST_LEVELS = 16;
/** How much the copies of definitions may add. */
const DEFINITION_CHARS = 32_000;
/** How many references deep to follow. The next is tried when the copy grows too large. */
const REF_DEPTHS = [MOST_LEVELS, 4, 3, 2, 1];
const LEFT_OUT = ['$defs', 'not', 'if', 'contains', 'propertyNames', 'unevaluatedItems', 'unevaluatedProperties'];
const RECURSIVE = 'Has the shape of a value that it is nested in.';

/**
 * A normalized schema as a tree of bounded size, in which only `properties`, `additionalProperties`, `items`, `prefixItems` and
 * `anyOf` hold schemas. It allows all that the original does, and more where that recurs or has conditions.
 */
export function flattenSchema(root: SchemaNode): SchemaNode {
  let room = 0;

  function flatten(schema: Subschema, level: number, open: Subschema[], refDepth: number): SchemaNode {
    if (typeof schema === 'boolean') return {};
    if (level > MOST_LEVELS) return outline(schema);
    const { $ref, allOf = [], anyOf, oneOf, then, else: otherwise, dependentSchemas = {}, ...own } = schema;
    const inner = (each: Subschema) => flatten(each, level + 1, open, refDepth);
    const conditional = [then, otherwise, ...Object.values(dependentSchemas)] as (Subschema | undefined)[];
    const maybe = conditional.filter((each) => each !== undefined);
    const unions = [anyOf, oneOf, maybe.length > 0 ? [...maybe, true] : undefined];

    const parts = [
      mapSubschemas(withoutRareKeywords(own), (each) => each && inner(each)),
      ...allOf.map(inner),
      ...unions.flatMap((branches) => (branches ? [{ anyOf: branches.map(inner) }] : [])),
    ];
    if ($ref) {
      const target = targetOf($ref, root);
      if (open.includes(target)) parts.push({ ...outline(target), description: RECURSIVE });
      else if (open.length >= refDepth || room < 0) parts.push(outline(target));
      else {
        room -= JSON.stringify(target).length;
        parts.push(flatten(target, level, [...open, target], refDepth));
      }
    }
    return mergeSchemas(parts);
  }

  let flat: SchemaNode = {};
  for (const refDepth of REF_DEPTHS) {
    room = DEFINITION_CHARS;
    flat = flatten(root, 0, [], refDepth);
    if (room >= 0) break;
  }
  return flat;
}

/** One flat schema for a value that must meet all of these. Where they differ, the first has its way. */
export function mergeSchemas(parts: Subschema[]): SchemaNode {
  const nodes = parts.filter((part) => typeof part !== 'boolean');
  if (nodes.length <= 1) return nodes[0] ?? {};
  const merged: SchemaNode = Object.fromEntries(nodes.toReversed().flatMap((node) => Object.entries(node)));
  if (merged.properties)
    merged.properties = mapValues(propertiesOf(nodes), (all) => all.every(Boolean) && mergeSchemas(all));
  if (merged.required) merged.required = [...new Set(nodes.flatMap(({ required = [] }) => required))];
  if (merged.anyOf) merged.anyOf = nodes.flatMap(({ anyOf = [] }) => anyOf);
  return merged;
}

/** For each name, what each of the nodes that has it says. */
export function propertiesOf(nodes: SchemaNode[]): Record<string, Subschema[]> {
  const all = new Map<string, Subschema[]>();
  for (const [name, property] of nodes.flatMap(({ properties = {} }) => Object.entries(properties))) {
    if (!all.get(name)?.push(property)) all.set(name, [property]);
  }
  return Object.fromEntries(all);
}

function withoutRareKeywords({ patternProperties, ...node }: SchemaNode): SchemaNode {
  const dropped = patternProperties ? [...LEFT_OUT, 'additionalProperties'] : LEFT_OUT;
  return Object.fromEntries(Object.entries(node).filter(([keyword]) => !dropped.includes(keyword)));
}

function outline(schema: Subschema): SchemaNode {
  return typeof schema !== 'boolean' && schema.type ? { type: schema.type } : {};
}
