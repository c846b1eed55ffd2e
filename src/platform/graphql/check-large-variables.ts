import { coerceInputValue, GraphQLError, isInputType, typeFromAST } from 'graphql';
import type { Operation } from './measure-operation.js';
import { sizeOf } from './reply-size.js';

const LARGE = 10_000;

/** Throws the first fault in a large variable. graphql-js would print the whole value for each, which can take seconds. */
export function checkLargeVariables({ schema, operation, variables }: Operation): void {
  for (const definition of operation.variableDefinitions ?? []) {
    const name = definition.variable.name.value;
    const value = variables?.[name];
    const type = sizeOf(value, LARGE) > LARGE && typeFromAST(schema, definition.type);
    if (!isInputType(type)) continue;
    coerceInputValue(value, type, (path, _, { message }) => {
      throw new GraphQLError(`Variable "$${name}" got an invalid value at "${[name, ...path].join('.')}"; ${message}`, {
        nodes: definition,
        extensions: { http: { status: 400 } },
      });
    });
  }
}
