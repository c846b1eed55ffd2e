export interface ClientOptions {
  /** Where Tercet is, without `/graphql`. */
  url: string;
  /**
   * The user's JWT. A function is asked before each request and connection, with `refresh` set after the server
   * refused the last token.
   */
  token?: string | ((request: { refresh: boolean }) => string | undefined | Promise<string | undefined>);
  /** A WebSocket class, where there is no global one. On Node 20, pass that of `ws`. */
  webSocket?: unknown;
  /** How long a request is sent again while the server cannot be reached. By default 30 seconds. */
  retryForMs?: number;
}

export function endpoint({ url }: ClientOptions, path: string): string {
  return url.replace(/\/+$/, '') + path;
}

export async function authorization({ token }: ClientOptions, refresh: boolean): Promise<Record<string, string>> {
  const value = typeof token === 'function' ? await token({ refresh }) : token;
  return value ? { authorization: `Bearer ${value}` } : {};
}
