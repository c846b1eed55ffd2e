import type { IncomingMessage } from 'node:http';
import { Gate } from '../platform/index.js';
import type { Caller } from './caller.js';

export interface Identity {
  caller: Caller;
  expiresAt?: number;
}

/** A gate that also says who came through it. The class is the injection token. */
export abstract class Authenticator extends Gate {
  abstract override authenticate(request: IncomingMessage, authorization?: string): Promise<Identity>;
}
