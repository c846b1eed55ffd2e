import { storableText } from '../../../platform/index.js';
import { parseArguments } from '../../parse-arguments.js';
import type { ReplyCall } from '../../chat.js';
import type { ReplayedCall } from '../replay.js';
import type { CallDelta } from './chunk.js';

interface Draft {
  index: number | undefined;
  id: string;
  name: string;
  json: string;
  extra?: unknown;
}

const CUT_OFF = 'The reply reached its length limit inside this call, so it was not run. Send less in one call.';

/** Puts calls together from their deltas. Neither `index` nor `id` can be relied on to tell one call from the next. */
export class CallCollector {
  private readonly drafts: Draft[] = [];

  add(delta: CallDelta): void {
    const args = delta.function?.arguments ?? '';
    const piece: Draft = {
      index: delta.index ?? undefined,
      id: delta.id ?? '',
      name: delta.function?.name ?? '',
      json: typeof args === 'string' ? args : JSON.stringify(args),
      extra: delta.extra_content ?? undefined,
    };
    const draft = this.continuedBy(piece);
    if (draft) {
      draft.id ||= piece.id;
      draft.name ||= piece.name;
      draft.json += piece.json;
      draft.extra ??= piece.extra;
    } else if (piece.id || piece.name || piece.json) {
      this.drafts.push(piece);
    }
  }

  calls(reachedLengthLimit: boolean): ReplyCall[] {
    return this.drafts.map((draft) => {
      const name = storableText(draft.name);
      if (reachedLengthLimit && draft === this.drafts.at(-1)) return { name, args: {}, problem: CUT_OFF };
      return { name, ...parseArguments(draft.json) };
    });
  }

  replayed(): ReplayedCall[] {
    return this.drafts.map(({ id, name, extra }) => ({ name, id: id || undefined, extra_content: extra }));
  }

  private continuedBy(piece: Draft): Draft | undefined {
    const inSlot = this.drafts.filter(({ index }) => piece.index === undefined || index === piece.index);
    const draft = inSlot.findLast(({ id }) => id !== '' && id === piece.id) ?? inSlot.at(-1);
    if (!draft || !piece.name || !draft.name) return draft;
    if (piece.name !== draft.name) return undefined;
    if (piece.id && draft.id) return piece.id === draft.id ? draft : undefined;
    // The same name and no id: a second call of the function only if the first is whole and new arguments begin.
    return piece.json.trimStart().startsWith('{') && isWhole(draft.json) ? undefined : draft;
  }
}

function isWhole(json: string): boolean {
  return json.trim() !== '' && !parseArguments(json).problem;
}
