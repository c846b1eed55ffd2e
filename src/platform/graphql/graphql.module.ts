import { ApolloDriver, type ApolloDriverConfig } from '@nestjs/apollo';
import { Module } from '@nestjs/common';
import { GraphQLModule } from '@nestjs/graphql';
import { Settings } from '../config/settings.js';
import { apolloOptions } from './apollo-options.js';
import { SocketOperations } from './socket-operations.js';
import { SocketServer } from './socket-server.js';

/** Serves the schema over HTTP and graphql-ws. A worker does without it. */
@Module({
  imports: [
    GraphQLModule.forRootAsync<ApolloDriverConfig>({
      driver: ApolloDriver,
      inject: [Settings],
      useFactory: apolloOptions,
    }),
  ],
  providers: [SocketOperations, SocketServer],
  exports: [GraphQLModule],
})
export class GraphqlModule {}
