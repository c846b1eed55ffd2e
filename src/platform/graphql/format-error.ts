import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import { refusalFor } from '../errors/refusal-for.js';
import { badInput, TercetError } from '../errors/tercet-error.js';

const LONGEST_MESSAGE = 600;

/** Gives any error of an operation one of our codes, and keeps its place in the query and in the result. */
export function formatError(error: unknown): GraphQLFormattedError {
  if (!(error instanceof GraphQLError)) return formatRefusal(refusalFor(error));

  let cause: Error = error;
  while (cause instanceof GraphQLError && cause.originalError) cause = cause.originalError;
  if (!error.path && cause instanceof RangeError) cause = badInput('The document is nested too deeply to be read.');
  const refusal =
    cause instanceof GraphQLError && blamesRequest(error)
      ? new TercetError('BAD_USER_INPUT', shortened(error.message))
      : refusalFor(cause);
  return { ...formatRefusal(refusal), locations: error.locations, path: error.path };
}

export function formatRefusal({ message, code, retryAfterSeconds }: TercetError): GraphQLFormattedError {
  return { message, extensions: { code, retryAfterSeconds } };
}

/** An error has a path once execution has begun. From then on only an argument's coercion is the request's fault. */
function blamesRequest(error: GraphQLError): boolean {
  return !error.path || error.message.startsWith('Argument "');
}

/** graphql-js quotes the whole of a bad value, and gives the reason after it. */
function shortened(message: string): string {
  if (message.length <= LONGEST_MESSAGE) return message;
  return `${message.slice(0, LONGEST_MESSAGE / 2)}…${message.slice(-LONGEST_MESSAGE / 2)}`.toWellFormed();
}
