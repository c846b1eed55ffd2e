import {
  assertObjectType,
  type GraphQLOutputType,
  type GraphQLSchema,
  isEnumType,
  isListType,
  isNonNullType,
  isObjectType,
  Kind,
  parse,
  type SelectionSetNode,
} from 'graphql';
import { FRAGMENTS } from '../fragments.js';

const SCALARS: Record<string, object> = {
  ID: { type: 'string' },
  String: { type: 'string' },
  Int: { type: 'integer' },
  Float: { type: 'number' },
  Boolean: { type: 'boolean' },
  DateTime: { type: 'string', format: 'date-time' },
  JSON: {},
};

export const refTo = (name: string) => ({ $ref: `#/components/schemas/${name}` });

/** A JSON Schema for each fragment by which REST shows a GraphQL type. */
export function replySchemas(schema: GraphQLSchema): Record<string, object> {
  const fragments = parse(FRAGMENTS).definitions.filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION);
  return Object.fromEntries(
    fragments.map(({ name, selectionSet }) => [
      name.value,
      ofValue(assertObjectType(schema.getType(name.value)), selectionSet),
    ]),
  );
}

function ofType(type: GraphQLOutputType, set: SelectionSetNode | undefined): object {
  return isNonNullType(type) ? ofValue(type.ofType, set) : { anyOf: [ofValue(type, set), { type: 'null' }] };
}

function ofValue(type: GraphQLOutputType, set: SelectionSetNode | undefined): object {
  if (isListType(type)) return { type: 'array', items: ofType(type.ofType, set) };
  if (isEnumType(type)) return { type: 'string', enum: type.getValues().map(({ name }) => name) };
  if (!isObjectType(type) || !set) return SCALARS[type.toString()]!;
  if (set.selections[0]?.kind === Kind.FRAGMENT_SPREAD) return refTo(type.name);

  const properties = set.selections
    .filter((selection) => selection.kind === Kind.FIELD)
    .map(({ name, selectionSet }) => {
      const field = type.getFields()[name.value]!;
      return [field.name, { ...ofType(field.type, selectionSet), description: field.description }] as const;
    });
  return {
    type: 'object',
    description: type.description,
    properties: Object.fromEntries(properties),
    required: properties.map(([name]) => name),
  };
}
