import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { proxyFor, proxyVariables } from './proxy-for.js';

const BOTH = { HTTP_PROXY: 'http://plain:1', HTTPS_PROXY: 'http://secure:2' };
const routeOf = (url: string, env) => proxyFor(new URL(url), env)?.url.host ?? 'direct';

it.each([
  ['https://api.example.com', BOTH, 'secure:2'],
  ['http://api.example.com', BOTH, 'plain:1'],
  ['https://api.example.com', { HTTP_PROXY: 'http://plain:1' }, 'direct'],
  ['http://api.example.com', { HTTPS_PROXY: 'http://secure:2' }, 'direct'],
  ['https://api.example.com', { ...BOTH, https_proxy: 'http://lower:3' }, 'lower:3'],
  ['https://api.example.com', { ...BOTH, https_proxy: ' ' }, 'secure:2'],
  ['https://api.example.com', { HTTPS_PROXY: 'proxy.example.com:3128' }, 'proxy.example.com:3128'],
  ['https://api.example.com', { ...BOTH, NO_PROXY: 'example.com', no_proxy: 'other.com' }, 'secure:2'],
])('sends %s with %j to %s', (url, env, route) => {
  expect(routeOf(url, env)).toBe(route);
});

it.each([
  ['example.com', 'https://example.com', 'https://a.b.example.com.', 'https://notexample.com'],
  ['.Example.com', 'https://example.com', 'https://a.example.com', 'https://example.com.au'],
  ['a.org , *.example.com b.org', 'https://a.example.com', 'https://b.org', 'https://c.org'],
  ['example.com:443', 'https://example.com', 'http://example.com:443', 'https://example.com:8443'],
  ['10.0.0.0/8', 'http://10.1.2.3:9000', 'http://10.255.0.1', 'http://110.0.0.1'],
  ['192.0.2.1,2.2', 'http://192.0.2.1', 'https://192.0.2.1:1', 'http://192.0.2.2'],
  ['fd00::/8,[2001:db8::1]:80', 'http://[fd12::1]', 'http://[2001:db8::1]', 'https://[2001:db8::1]'],
])('with NO_PROXY=%s goes straight to %s and %s, but not to %s', (NO_PROXY, first, second, other) => {
  const env = { ...BOTH, NO_PROXY };

  expect([routeOf(first, env), routeOf(second, env)]).toEqual(['direct', 'direct']);
  expect(routeOf(other, env)).not.toBe('direct');
});

it.each(['https://a.example.com', 'http://10.0.0.1'])('with NO_PROXY=* goes straight to %s', (url) => {
  expect(routeOf(url, { ...BOTH, NO_PROXY: '*' })).toBe('direct');
});

it.each(['localhost:11434', 'model.localhost', '127.0.0.1', '127.8.9.1:80', '[::1]:8000', '0.0.0.0:11434'])(
  'reaches %s directly, unless NO_PROXY has <-loopback>',
  (host) => {
    expect(routeOf(`http://${host}`, { ...BOTH, NO_PROXY: 'example.com' })).toBe('direct');
    expect(routeOf(`http://${host}`, { ...BOTH, NO_PROXY: 'example.com,<-loopback>' })).toBe('plain:1');
  },
);

it('refuses a proxy that it cannot use only where it would be used, and without its password', () => {
  const env = { HTTP_PROXY: 'socks5://me:hunter2@proxy:1080' };

  expect(routeOf('http://localhost', env)).toBe('direct');
  expect(() => routeOf('http://example.com', env)).toThrow(/^HTTP_PROXY must be (?!.*hunter2).*list example.com$/);
});

it('keeps loopback direct and never throws, whatever NO_PROXY holds', () => {
  const entry = fc.oneof(fc.string(), fc.ipV4(), fc.ipV6(), fc.domain());
  const suffixed = fc.tuple(entry, fc.constantFrom('', '/', ':'), fc.nat(200)).map((parts) => parts.join(''));
  const property = fc.property(fc.array(fc.oneof(entry, suffixed)), fc.ipV6(), (entries, address) => {
    const env = { ...BOTH, NO_PROXY: entries.join() };
    expect(routeOf('http://127.0.0.1', env)).toBe('direct');
    expect(routeOf(`http://[${address}]`, env)).toMatch(/^(direct|plain:1)$/);
  });
  fc.assert(property, { seed: 1 });
});

it('hands on only the proxy variables that are set', () => {
  const env = { https_proxy: 'http://p:1', NO_PROXY: 'a', HTTP_PROXY: '', OPENAI_API_KEY: 'key' };

  expect(proxyVariables(env)).toEqual({ https_proxy: 'http://p:1', NO_PROXY: 'a' });
});
