import { BlockList, isIP } from 'node:net';
import type { Environment } from '../config/variables.js';

export interface ProxyServer {
  /** May hold a password. */
  url: URL;
  /** The variable that names it. */
  variable: string;
}

/** Chromium's entry for "do not make an exception of this machine". */
const PROXY_LOOPBACK = '<-loopback>';
const LOOPBACK = ['localhost', '127.0.0.0/8', '::1', '0.0.0.0', '::'];

/** A proxy variable that cannot be used. The message does not repeat its value, which may hold a password. */
export class ProxySettingError extends Error {}

/**
 * The proxy that the environment names for an address, or nothing for a direct connection. `fetch` and Node's agents
 * both ask here, because their libraries each read NO_PROXY differently and neither knows address ranges.
 */
export function proxyFor(target: URL, env: Environment = process.env): ProxyServer | undefined {
  const variable = nameInUse(env, target.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY');
  const address = env[variable]?.trim();
  if (!address) return undefined;

  const listed = (env[nameInUse(env, 'NO_PROXY')] ?? '').toLowerCase().split(/[\s,]+/);
  const direct = listed.includes(PROXY_LOOPBACK) ? listed : [...listed, ...LOOPBACK];
  if (direct.some((entry) => covers(entry, target))) return undefined;

  const url = URL.parse(address.includes('://') ? address : `http://${address}`);
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return { url, variable };
  throw new ProxySettingError(
    `${variable} must be an HTTP proxy's URL, such as http://proxy.example.com:3128, or NO_PROXY must list ${target.hostname}`,
  );
}

/** Lower case wins, as it does in curl. */
function nameInUse(env: Environment, name: string): string {
  return env[name.toLowerCase()]?.trim() ? name.toLowerCase() : name;
}

function covers(entry: string, target: URL): boolean {
  if (entry === '*') return true;
  const [, name = entry, port] = /^(\[.+\]|[^:]+):(\d+)$/.exec(entry) ?? [];
  if (port && port !== (target.port || (target.protocol === 'https:' ? '443' : '80'))) return false;

  const host = bare(target.hostname);
  if (isIP(host)) return inRange(host, bare(name));
  const domain = bare(name).replace(/^\*?\./, '');
  return domain !== '' && `.${host}`.endsWith(`.${domain}`);
}

/** Without an IPv6 address's brackets or a name's last dot. */
const bare = (host: string) => host.replace(/[[\]]|\.$/g, '');

/** `range` is one address, or has a prefix length: `10.0.0.0/8`. */
function inRange(address: string, range: string): boolean {
  const [, network = '', bits] = /^([^/]+)(?:\/(\d+))?$/.exec(range) ?? [];
  const allBits = isIP(network) === 4 ? 32 : 128;
  const prefix = Number(bits ?? allBits);
  if (!isIP(network) || prefix > allBits) return false;
  const list = new BlockList();
  list.addSubnet(network, prefix, familyOf(network));
  return list.check(address, familyOf(address));
}

const familyOf = (address: string) => (isIP(address) === 4 ? 'ipv4' : 'ipv6');
