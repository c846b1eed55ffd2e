import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { handleProtocols, makeServer, type Server } from 'graphql-ws';
import { once } from 'node:events';
import type { Server as HttpServer, IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer } from 'ws';
import { Settings } from '../config/settings.js';
import { refusalFor } from '../errors/refusal-for.js';
import { TercetError } from '../errors/tercet-error.js';
import { Gate } from '../http/gate.js';
import { problemOf } from '../http/problem.js';
import { refuseOnSocket } from '../http/refuse-on-socket.js';
import { GRAPHQL_PATH } from './graphql-path.js';
import { SocketConnection } from './socket-connection.js';
import { SocketOperations } from './socket-operations.js';

const GOING_AWAY = 1001;
const CLOSE_TIMEOUT_MS = 1000;

/** graphql-ws at the GraphQL path. Nest's own has no say over the upgrade, the size of a frame or a slow reader. */
@Injectable()
export class SocketServer implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly sockets: WebSocketServer;
  private readonly protocol: Server<SocketConnection>;

  constructor(
    private readonly adapterHost: HttpAdapterHost,
    private readonly gate: Gate,
    operations: SocketOperations,
    private readonly settings: Settings,
  ) {
    this.sockets = new WebSocketServer({ noServer: true, handleProtocols, maxPayload: settings.limits.jsonBodyBytes });
    this.protocol = makeServer({
      ...operations.hooks<SocketConnection>(),
      connectionInitWaitTimeout: 10_000,
      onConnect: async ({ connectionParams, extra: connection }) => {
        const given = connectionParams?.authorization ?? connectionParams?.Authorization;
        const { expiresAt } = await gate.authenticate(
          connection.request,
          typeof given === 'string' ? given : undefined,
        );
        if (expiresAt !== undefined) connection.expireAt(expiresAt);
      },
    });
  }

  onApplicationBootstrap(): void {
    const server = this.adapterHost.httpAdapter?.getHttpServer() as HttpServer | undefined;
    server?.on('upgrade', (request: IncomingMessage, stream: Duplex, head: Buffer) => {
      if (request.url?.split('?')[0] === GRAPHQL_PATH) return this.upgrade(request, stream, head);
      // Another listener would be the gateway of one of the team's modules.
      if (server.listenerCount('upgrade') > 1) return;
      refuseOnSocket(stream, problemOf(new TercetError('NOT_FOUND', `WebSockets are served at ${GRAPHQL_PATH}.`)));
    });
  }

  async onModuleDestroy(): Promise<void> {
    const closed = once(this.sockets, 'close');
    this.sockets.close();
    for (const socket of this.sockets.clients) socket.close(GOING_AWAY, 'The server is stopping.');
    const timeout = setTimeout(() => this.sockets.clients.forEach((each) => each.terminate()), CLOSE_TIMEOUT_MS);
    await closed;
    clearTimeout(timeout);
  }

  private upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    try {
      this.gate.admit(request);
    } catch (error) {
      return refuseOnSocket(stream, problemOf(refusalFor(error)));
    }
    this.sockets.handleUpgrade(request, stream, head, (socket) => {
      const connection = new SocketConnection(socket, request, this.settings.limits.jsonValues);
      const endOperations = this.protocol.opened(connection, connection);
      connection.closed.then(() => endOperations()).catch(refusalFor);
    });
  }
}
