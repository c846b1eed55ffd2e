import type { IncomingMessage } from 'node:http';
import { type Settings, TercetError } from '../platform/index.js';
import { Authenticator, type Identity } from './authenticator.js';
import type { Caller } from './caller.js';

const LOCAL_CALLER: Caller = { userId: 'local', admin: true, roles: [], attributes: {} };

const LOOPBACK_HOST = /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])(?::(\d+))?$/;
const PROXY_HEADER = /^(?:forwarded|via|x-forwarded-.+|x-real-ip|cf-connecting-ip|true-client-ip)$/;
const SET_UP_TOKENS = 'set TERCET_JWT_SECRET or TERCET_JWKS_URL';

/**
 * Local mode: whoever reaches the port is the one user, an admin. Listening on loopback does not keep out a web page
 * in that user's browser, a name rebound to 127.0.0.1, or a tunnel, so each of those is refused here.
 */
export class LocalGate extends Authenticator {
  private readonly origins: Set<string>;
  private readonly hosts: Set<string>;

  constructor({ publicUrl, corsOrigins }: Pick<Settings, 'publicUrl' | 'corsOrigins'>) {
    super();
    const known = [publicUrl, ...corsOrigins].filter((url) => URL.canParse(url));
    this.origins = new Set([new URL(publicUrl).origin, ...corsOrigins]);
    this.hosts = new Set(known.map((url) => new URL(url).host));
  }

  admit({ headers }: IncomingMessage): void {
    const proxyHeader = Object.keys(headers).find((name) => PROXY_HEADER.test(name));
    if (proxyHeader)
      refuse(`a request through a proxy (it has the header ${proxyHeader}). To use one, ${SET_UP_TOKENS}`);

    const host = headers.host?.toLowerCase() ?? '';
    if (!LOOPBACK_HOST.test(host) && !this.hosts.has(host)) {
      refuse(`a request for the host "${host}". Use localhost, or ${SET_UP_TOKENS}`);
    }
    const { origin } = headers;
    if (origin !== undefined && !this.origins.has(origin) && !isSameServer(origin, host)) {
      refuse(`a request from the origin "${origin}". If that is your app, add it to TERCET_CORS_ORIGINS`);
    }
  }

  authenticate(): Promise<Identity> {
    return Promise.resolve({ caller: LOCAL_CALLER });
  }
}

/** A page that we served as localhost may call us as 127.0.0.1. One from another port is another program's. */
function isSameServer(origin: string, host: string): boolean {
  const page = origin.startsWith('http://') && LOOPBACK_HOST.exec(origin.slice('http://'.length));
  const server = LOOPBACK_HOST.exec(host);
  return Boolean(page && server && page[1] === server[1]);
}

function refuse(what: string): never {
  throw new TercetError('FORBIDDEN', `Local mode has no authentication, so it refuses ${what}.`);
}
