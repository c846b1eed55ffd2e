import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { atFileEnd } from '../test/support/clean-up.js';
import type { Strike } from './plan.js';

/** From the range that is set aside for benchmarks. */
const NETWORK = `198.19.${randomInt(256)}`;
export const SUBNET = `${NETWORK}.0/24`;

let made = 0;

const run = ([program = '', ...args]: string[]) => void execFileSync(program, args);

/**
 * A network namespace at the end of a virtual cable. It has no loopback of its own: what it sends to 127.0.0.1 comes to ours,
 * where the run's servers listen. It needs root, `ip` and `nft`.
 */
export class Host {
  readonly address: string;
  readonly launcher: string[];

  constructor(private readonly ports: { postgres: number; queue: number | undefined }) {
    const [name, ours] = [`tercet${process.pid}-${made}`.slice(-15), `${NETWORK}.${made * 4 + 1}`];
    this.address = `${NETWORK}.${made++ * 4 + 2}`;
    this.launcher = ['ip', 'netns', 'exec', name];
    run(['ip', 'netns', 'add', name]);
    atFileEnd(() => run(['ip', 'netns', 'delete', name]));
    run(['ip', 'link', 'add', name, 'type', 'veth', 'peer', 'name', 'eth0', 'netns', name]);
    const ends = [
      { within: [], device: name, address: ours },
      { within: this.launcher, device: 'eth0', address: this.address },
    ];
    for (const { within, device, address } of ends) {
      run([...within, 'ip', 'address', 'add', `${address}/30`, 'dev', device]);
      run([...within, 'ip', 'link', 'set', 'dev', device, 'up']);
      run([...within, 'sysctl', '-w', `net.ipv4.conf.${device}.route_localnet=1`]);
    }
    run([...this.launcher, 'ip', 'route', 'add', '127.0.0.1', 'via', ours]);
  }

  /** Packets vanish, and neither side is told. */
  cutOff(from: Strike['cut']): void {
    const { postgres, queue = postgres } = this.ports;
    const [input, output] = {
      everything: ['drop', 'drop'],
      Postgres: [`tcp sport ${postgres} drop`, `tcp dport ${postgres} drop`],
      "Postgres's replies": [`tcp sport ${postgres} drop`, 'accept'],
      'the queue': [`tcp sport ${queue} drop`, `tcp dport ${queue} drop`],
    }[from];
    const rules = `table ip cut {
      chain input { type filter hook input priority 0; ${input}; }
      chain output { type filter hook output priority 0; ${output}; }
    }`;
    run([...this.launcher, 'nft', rules]);
  }

  reconnect(): void {
    run([...this.launcher, 'nft', 'delete table ip cut']);
  }
}
