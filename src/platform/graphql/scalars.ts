import { GraphQLError, GraphQLScalarType, Kind, valueFromASTUntyped, type ValueNode, visit } from 'graphql';
import { MAX_JSON_DEPTH, nestsTooDeeply } from '../text/json-depth.js';
import { isLongNumber } from '../text/lossless-json.js';
import { instant } from '../time/times.js';

function parseInstant(value: unknown): Date {
  const { success, data } = instant.safeParse(value);
  if (success) return data;
  throw new GraphQLError('A DateTime is ISO 8601 with an offset, such as "2027-01-15T15:00:00+09:00".');
}

function parseJson(value: unknown): unknown {
  if (nestsTooDeeply(value)) throw new GraphQLError(`A JSON value may be nested ${MAX_JSON_DEPTH} levels deep.`);
  return value;
}

/** As in a JSON body, a number that would be rounded becomes a string. */
function withLongNumbersQuoted(literal: ValueNode): ValueNode {
  const quote = ({ value }: { value: string }) => (isLongNumber(value) ? { kind: Kind.STRING, value } : undefined);
  return visit(literal, { IntValue: quote, FloatValue: quote });
}

export const SCALARS = {
  DateTime: new GraphQLScalarType({
    name: 'DateTime',
    serialize: (value) => new Date(value as Date | string | number).toISOString(),
    parseValue: parseInstant,
    parseLiteral: (node) => parseInstant(valueFromASTUntyped(node)),
  }),
  JSON: new GraphQLScalarType({
    name: 'JSON',
    serialize: (value) => value,
    parseValue: parseJson,
    parseLiteral: (node, variables) => parseJson(valueFromASTUntyped(withLongNumbersQuoted(node), variables)),
  }),
};
