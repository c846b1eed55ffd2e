import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { GraphQLSchemaHost } from '@nestjs/graphql';
import type { Request } from 'express';
import { assertObjectType, execute, GraphQLObjectType, GraphQLSchema, parse } from 'graphql';
import type { Run } from '../../sessions/index.js';
import { FRAGMENTS } from './run-fields.js';

const DOCUMENT = parse(`{ run { ...Run } } ${FRAGMENTS}`);

/** Shows a run through GraphQL's own resolvers, so that the two APIs cannot come to differ. */
@Injectable()
export class RunView implements OnApplicationBootstrap {
  /** Its root is the run that it is given. `Query.run` would read the row again. */
  private schema!: GraphQLSchema;

  constructor(private readonly host: GraphQLSchemaHost) {}

  onApplicationBootstrap(): void {
    const fields = { run: { type: assertObjectType(this.host.schema.getType('Run')) } };
    this.schema = new GraphQLSchema({ query: new GraphQLObjectType({ name: 'Root', fields }) });
  }

  async of(run: Run, req: Request): Promise<unknown> {
    const { schema } = this;
    const { data, errors } = await execute({ schema, document: DOCUMENT, rootValue: { run }, contextValue: { req } });
    if (errors?.[0]) throw errors[0].originalError ?? errors[0];
    return data?.run;
  }
}
