import type { IncomingMessage } from 'node:http';
import { TercetError } from '../platform/index.js';
import { Authenticator, type Identity } from './authenticator.js';
import { callerFrom, type Identify } from './identify.js';
import type { TokenVerifier } from './token-verifier.js';

export class TokenGate extends Authenticator {
  private readonly identities = new WeakMap<IncomingMessage, Promise<Identity>>();

  constructor(
    private readonly verifier: TokenVerifier,
    private readonly identify: Identify,
  ) {
    super();
  }

  /** A browser never sends a bearer token of its own accord, so where a request comes from does not matter. */
  admit(): void {}

  authenticate(request: IncomingMessage, authorization = request.headers.authorization): Promise<Identity> {
    const identity = this.identities.get(request) ?? this.identityFrom(authorization);
    this.identities.set(request, identity);
    return identity;
  }

  private async identityFrom(authorization = ''): Promise<Identity> {
    const token = /^Bearer +(\S+) *$/i.exec(authorization)?.[1];
    if (!token) throw new TercetError('UNAUTHENTICATED', 'Send a token as "Authorization: Bearer <JWT>".');
    const claims = await this.verifier.verify(token);
    return { caller: await callerFrom(claims, this.identify), expiresAt: claims.exp * 1000 };
  }
}
