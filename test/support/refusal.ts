import type { GraphQLFormattedError } from 'graphql';

/** The first error of a GraphQL response: `await expect(…).rejects.toMatchObject({ code: 'NOT_FOUND' })`. */
export class Refusal extends Error {
  readonly code: unknown;

  constructor(readonly errors: readonly GraphQLFormattedError[]) {
    super(errors[0]?.message);
    this.code = errors[0]?.extensions?.code;
  }
}
