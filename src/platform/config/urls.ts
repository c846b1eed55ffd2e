import { z } from 'zod';

export function urlOf(...schemes: string[]) {
  const starts = schemes.map((scheme) => `${scheme}://`);
  return z
    .string()
    .refine(
      (url) => URL.canParse(url) && starts.some((start) => url.toLowerCase().startsWith(start)),
      `must be a URL that starts with ${starts.join(' or ')}`,
    );
}

/** A base to which paths are added, so without its trailing slash. */
export const httpUrl = urlOf('http', 'https').transform((url) => url.replace(/\/+$/, ''));

/** Where a browser on this machine reaches a server that listens on `host`. */
export function localUrl(host: string, port: number): string {
  const name = host === '0.0.0.0' || host === '::' ? 'localhost' : host;
  return `http://${name.includes(':') ? `[${name}]` : name}:${port}`;
}
