import { createHash } from 'node:crypto';

/** The ids of one request's calls. Each depends only on the calls before it, so a request's prefix stays the same. */
export class CallIds {
  private readonly byOwnId = new Map<string, string>();
  private readonly used = new Set<string>();

  /** The provider's own id if it is still free: some number the calls of every reply from `call_0`. */
  assign(ownId: string, providersId: string | undefined): string {
    let id = providersId ?? shortId(ownId);
    while (this.used.has(id)) id = shortId(id + ownId);
    this.used.add(id);
    this.byOwnId.set(ownId, id);
    return id;
  }

  of(ownId: string): string {
    return this.byOwnId.get(ownId) ?? ownId;
  }
}

/** Nine letters and digits: Mistral's templates take nothing else, and the others take that too. */
function shortId(seed: string): string {
  return createHash('sha256').update(seed).digest('hex').slice(0, 9);
}

/** A model can make up a name that its own provider refuses to read back. */
export function sendableName(name: string): string {
  return name.replace(/[^\w-]/g, '_').slice(0, 64) || '_';
}
