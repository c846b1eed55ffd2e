import { posix } from 'node:path';
import { unzipSync } from 'fflate';
import { Parser } from 'htmlparser2';
import type { Limits } from '../../../platform/index.js';
import { Unreadable } from './job.js';

export type Attributes = Record<string, string | undefined>;

/** Elements are named without their prefix, which each program chooses for itself. `within` holds the open ones. */
export interface XmlVisitor {
  open?(name: string, attributes: Attributes): void;
  text?(text: string, within: string[]): void;
  close?(name: string): void;
}

interface Relationship {
  id: string;
  /** The last word of its URI. */
  type: string;
  path: string;
}

const CHUNK_BYTES = 1 << 20;

/** The XML parts of an Office file. Its pictures are never unpacked. */
export class OfficePackage {
  readonly parts: Record<string, Uint8Array>;

  constructor(bytes: Uint8Array, { documentExpandedBytes: most }: Limits) {
    let expanded = 0;
    // No part is unpacked beyond the size that it declares.
    this.parts = unzipSync(bytes, {
      filter({ name, originalSize }) {
        if (!/\.(?:xml|rels)$/i.test(name)) return false;
        if ((expanded += originalSize) <= most) return true;
        throw new Unreadable(
          `The document expands to more than ${most} bytes (limits.documentExpandedBytes).`,
          'TOO_LARGE',
        );
      },
    });
  }

  visit(path: string, visitor: XmlVisitor): void {
    const part = this.parts[path];
    if (!part) throw new Error(`${path} is missing.`);
    const within: string[] = [];
    const parser = new Parser(
      {
        onopentag(tag, attributes) {
          within.push(tag.slice(tag.indexOf(':') + 1));
          visitor.open?.(within.at(-1)!, attributes);
        },
        ontext: (text) => visitor.text?.(text, within),
        onclosetag() {
          const name = within.pop()!;
          visitor.close?.(name);
        },
      },
      { xmlMode: true },
    );
    const decoder = new TextDecoder();
    for (let at = 0; at < part.length; at += CHUNK_BYTES) {
      parser.write(decoder.decode(part.subarray(at, at + CHUNK_BYTES), { stream: true }));
    }
    if (within.length > 0) throw new Error(`${path} is cut off.`);
  }

  /** The parts that a part refers to. With no path, those of the package itself. */
  relationshipsOf(path = ''): Relationship[] {
    const folder = posix.dirname(path);
    const listing = posix.join(folder, '_rels', `${posix.basename(path)}.rels`);
    const found: Relationship[] = [];
    if (!this.parts[listing]) return found;
    this.visit(listing, {
      open(_, { Id: id, Type: type = '', Target: target = '' }) {
        if (id) found.push({ id, type: posix.basename(type), path: posix.resolve('/', folder, target).slice(1) });
      },
    });
    return found;
  }

  /** The part that an element of `from` names by its `r:id`. */
  linkedFrom(from: string): (attributes: Attributes) => Relationship {
    const byId = new Map(this.relationshipsOf(from).map((relationship) => [relationship.id, relationship]));
    return (attributes) => {
      const linked = byId.get(Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1] ?? '');
      if (!linked) throw new Error(`${from} names a part that is missing.`);
      return linked;
    };
  }
}
