import { parseArguments } from '../../parse-arguments.js';
import type { ReplayedCall } from '../provider-state.js';
import type { RawCall } from '../wire-format.js';
import type { CallDelta } from './chunk.js';

interface Draft extends RawCall {
  index: number | undefined;
  id: string;
  extra?: unknown;
}

/** Puts calls together from their deltas. Neither `index` nor `id` can be relied on to tell one call from the next. */
export class CallCollector {
  readonly calls: Draft[] = [];

  /** Says whether the delta held anything. */
  add(delta: CallDelta): boolean {
    const args = delta.function?.arguments ?? '';
    const json = typeof args === 'string' ? args : JSON.stringify(args);
    const piece: Draft = {
      index: delta.index ?? undefined,
      id: delta.id ?? '',
      name: delta.function?.name ?? '',
      pieces: json ? [json] : [],
      extra: delta.extra_content ?? undefined,
    };
    const draft = this.continuedBy(piece, json);
    if (draft) {
      draft.id ||= piece.id;
      draft.name ||= piece.name;
      draft.pieces.push(...piece.pieces);
      draft.extra ??= piece.extra;
      return json !== '';
    }
    if (!piece.id && !piece.name && !json) return false;
    this.calls.push(piece);
    return true;
  }

  replayed(): ReplayedCall[] {
    return this.calls.map(({ id, name, extra }) => ({ name, id: id || undefined, extra_content: extra }));
  }

  private continuedBy(piece: Draft, json: string): Draft | undefined {
    const inSlot = this.calls.filter(({ index }) => piece.index === undefined || index === piece.index);
    const draft = inSlot.findLast(({ id }) => id !== '' && id === piece.id) ?? inSlot.at(-1);
    if (!draft || !piece.name || !draft.name) return draft;
    if (piece.name !== draft.name) return undefined;
    if (piece.id && draft.id) return piece.id === draft.id ? draft : undefined;
    const soFar = draft.pieces.join('');
    // Gateways put `{}` around the arguments. With neither an index nor an id, it may as well be a call that has none.
    if (isEmpty(json) ? draft.id : isEmpty(soFar) && (draft.id || piece.index !== undefined)) return draft;
    // The same name and no id: a second call of the function only if the first is whole and new arguments begin.
    return json.trimStart().startsWith('{') && isWhole(soFar.replace(/^\s*\{\s*\}\s*(?=\{)/, '')) ? undefined : draft;
  }
}

function isEmpty(json: string): boolean {
  return /^\s*\{\s*\}\s*$/.test(json);
}

function isWhole(json: string): boolean {
  return json.trim() !== '' && !parseArguments(json).problem;
}
