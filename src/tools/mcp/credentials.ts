import type { Card } from '../card.js';
import { ToolError } from '../tool-error.js';
import type { HeaderValues } from './mcp-config.js';

/** What goes with each request to a server. */
export interface Authorization {
  headers: HeaderValues;
  /** An OAuth access token. */
  token?: string;
}

/** Who a connection speaks for. Any of these may throw `SignInRequired`. */
export interface Credentials {
  current(): Promise<Authorization>;
  /** The server answered 401 to `refused`. */
  renew?(refused: Authorization): Promise<Authorization>;
  /** The server answered 401 to what `renew` gave, too. */
  discard?(refused: Authorization): Promise<never>;
}

/** The server answered 401 or 403, which it does before it acts on a request. */
export class AccessRefused extends ToolError {
  constructor(
    server: string,
    readonly status: 401 | 403,
    /** Set if the token lacks a scope: the one that the server asks for, which may be empty. */
    readonly neededScope?: string,
  ) {
    super(`The MCP server "${server}" refused access (HTTP ${status}), so the call was not carried out.`);
  }
}

/** The `card` has the link. It is made only when there is a call to show it for. */
export class SignInRequired extends ToolError {
  constructor(override readonly card?: Card) {
    super('The user must sign in first.');
  }
}
