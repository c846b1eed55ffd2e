import { SetMetadata } from '@nestjs/common';
import type { IncomingMessage } from 'node:http';

/** What the transports need of authentication. The auth module provides it, so that they need not import it. */
export abstract class Gate {
  /** Throws if a request from where this one came is not served at all. */
  abstract admit(request: IncomingMessage): void;

  /**
   * Throws unless the credentials are good. The first answer for a request stands, so the operations of a socket
   * run as whoever opened it. `expiresAt` is in epoch milliseconds.
   */
  abstract authenticate(
    request: IncomingMessage,
    authorization?: string,
  ): Promise<{ caller: { userId: string; tenantId?: string | undefined }; expiresAt?: number }>;
}

export const ACCESS = 'tercet:access';
export type Access = 'public' | 'admin';

/** Serves a route or an operation with no token. */
export const Public = () => SetMetadata<string, Access>(ACCESS, 'public');

export const AdminOnly = () => SetMetadata<string, Access>(ACCESS, 'admin');
