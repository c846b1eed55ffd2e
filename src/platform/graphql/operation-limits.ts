import { GraphQLError, type ParseOptions } from 'graphql';
import type { Limits } from '../config/limits.js';
import { TercetError } from '../errors/tercet-error.js';
import { checkLargeVariables } from './check-large-variables.js';
import { measureOperation, type Operation } from './measure-operation.js';

/** Parsing and validation come before the other limits, and before authentication. */
export const PARSE_OPTIONS: ParseOptions = { maxTokens: 5000 };

/** Throws if the operation is too deep or too costly to run. */
export function checkOperation(operation: Operation, limits: Limits): void {
  const { depth, cost } = measureOperation(operation, limits.pageSize);
  if (depth > limits.graphqlDepth) {
    throw tooLarge(
      `The operation is ${depth} levels deep, and at most ${limits.graphqlDepth} are allowed (limits.graphqlDepth).`,
    );
  }
  if (cost > limits.graphqlCost) {
    throw tooLarge(
      `The operation costs ${cost}, and at most ${limits.graphqlCost} is allowed (limits.graphqlCost). Ask for smaller pages or fewer fields.`,
    );
  }
  checkLargeVariables(operation);
}

export function tooLarge(message: string): GraphQLError {
  const originalError = new TercetError('TOO_LARGE', message);
  return new GraphQLError(message, { originalError, extensions: { http: { status: 400 } } });
}
