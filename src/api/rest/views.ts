import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { GraphQLSchemaHost } from '@nestjs/graphql';
import type { Request } from 'express';
import { assertObjectType, execute, GraphQLObjectType, GraphQLSchema, parse } from 'graphql';
import type { Page } from '../../platform/index.js';
import { Approval, type Run, type Session } from '../../sessions/index.js';
import type { Schedule } from '../../schedules/index.js';
import { FRAGMENTS } from './fragments.js';

const TYPES = ['Run', 'RunPage', 'Approval', 'ApprovalPage', 'Schedule', 'Session'] as const;

interface Shown {
  Run: Run;
  RunPage: Page<Run>;
  Schedule: Schedule;
  Session: Session;
  Approval: Approval;
  ApprovalPage: Page<Approval>;
}

const DOCUMENT = parse(
  `${TYPES.map((type) => `query ${type} { value: ${type} { ...${type} } }`).join(' ')} ${FRAGMENTS}`,
);

/** Shows rows through GraphQL's own resolvers, so that the two APIs cannot come to differ. */
@Injectable()
export class Views implements OnApplicationBootstrap {
  /** Its root is the value that it is given. `Query` would read the row again. */
  private schema!: GraphQLSchema;

  constructor(private readonly host: GraphQLSchemaHost) {}

  onApplicationBootstrap(): void {
    const fields = Object.fromEntries(
      TYPES.map((name) => [name, { type: assertObjectType(this.host.schema.getType(name)) }]),
    );
    this.schema = new GraphQLSchema({ query: new GraphQLObjectType({ name: 'Root', fields }) });
  }

  async show<Type extends keyof Shown>(type: Type, value: Shown[Type], req: Request): Promise<unknown> {
    const { schema } = this;
    const root = { operationName: type, rootValue: { [type]: value } };
    const { data, errors } = await execute({ schema, document: DOCUMENT, ...root, contextValue: { req } });
    if (errors?.[0]) throw errors[0].originalError ?? errors[0];
    return data?.value;
  }
}
