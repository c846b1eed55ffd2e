import { createHash } from 'node:crypto';
import { pipeline, type Readable, Transform } from 'node:stream';
import { TercetError } from '../../platform/index.js';

/** The same bytes, with the last chunk held back until the hash is known, so that a changed file never arrives whole. */
export function verified(source: Readable, sha256: string): Readable {
  const hash = createHash('sha256');
  let held: Buffer | undefined;
  const checked = new Transform({
    transform(chunk: Buffer, _encoding, done) {
      const previous = held;
      hash.update((held = chunk));
      done(null, previous);
    },
    flush(done) {
      if (hash.digest('hex') === sha256) done(null, held);
      else done(new TercetError('UPSTREAM_FAILED', 'The stored file has changed: it does not match its SHA-256.'));
    },
  });
  // The reader sees any failure on `checked`.
  return pipeline(source, checked, () => undefined);
}
