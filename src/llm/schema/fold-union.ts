import { mapValues, propertiesOf, type SchemaNode, type Subschema, typesOf } from '../../platform/json-schema/index.js';

/** A union of objects as one object with the fields of all, for where a provider takes no `anyOf`. The schema is flat. */
export function foldUnion({ anyOf, ...own }: SchemaNode): SchemaNode {
  const branches = (anyOf ?? []).filter(isObjectSchema).map(foldUnion);
  if (branches.length === 0) return own;

  const inAll = branches[0]?.required?.filter((name) => branches.every(({ required }) => required?.includes(name)));
  const fields = mapValues(propertiesOf(branches), eitherOf);
  const shapes = [...new Set(branches.map(shapeOf))];
  const choice = shapes.length > 1 && !shapes.includes('{}') ? `Give one of: ${shapes.join(' | ')}` : '';
  return {
    ...own,
    description: [own.description, choice].filter(Boolean).join(' '),
    properties: { ...own.properties, ...fields, ...own.properties },
    required: [...new Set([...(own.required ?? []), ...(inAll ?? [])])],
  };
}

function isObjectSchema(schema: Subschema): schema is SchemaNode {
  return typeof schema !== 'boolean' && (!schema.type || typesOf(schema).includes('object'));
}

function eitherOf(all: Subschema[]): Subschema {
  const distinct = [...new Map(all.filter(Boolean).map((each) => [JSON.stringify(each), each])).values()];
  return distinct.length > 1 ? { anyOf: distinct } : (distinct[0] ?? false);
}

/** Such as `{kind: "sms", phone, sender?}`. */
function shapeOf({ properties = {}, required = [] }: SchemaNode): string {
  const allowed = Object.keys(properties).filter((name) => properties[name]);
  const fields = [...new Set([...allowed, ...required])].map((name) => {
    const { const: only, enum: listed = [] } = (properties[name] ?? {}) as SchemaNode;
    const fixed = only ?? (listed.length === 1 ? listed[0] : undefined);
    if (fixed !== undefined) return `${name}: ${JSON.stringify(fixed)}`;
    return required.includes(name) ? name : `${name}?`;
  });
  return `{${fields.join(', ')}}`;
}
