import type { Source } from '../../sessions/index.js';
import { repeatedSources } from './repeated-sources.js';

/** What a reply may cite. */
export interface Citable {
  sources: Source[];
  /** What the user wrote. A `[7]` from there or from a passage is being quoted. */
  asked: string;
}

const TOKEN = /`+|\n| ?\[(\d{1,5}(?:, ?\d{1,5}){0,9})\](?!\()/g;
/** An ending that the next characters could make into another token. */
const UNFINISHED = /(?: ?\[[\d, ]{0,70}\]?| |`{1,70})$/;
const LONGEST_UNFINISHED = 73;
/** Not an index of 0, a year, or a list with no mark in it. */
const LIKE_A_MARK = /^[1-9]\d{0,2}$/;

/** Takes the marks that name no passage out of a reply as it streams. Code and links are left as they are. */
export class MarkFilter {
  /** In the order of first mention. */
  readonly cited = new Set<Source>();
  private pending = '';
  /** The backticks that opened the code that the text is in. */
  private fence = '';

  constructor(private readonly citable: Citable) {}

  push(delta: string): string {
    const text = this.pending + delta;
    this.pending = UNFINISHED.exec(text.slice(-LONGEST_UNFINISHED))?.[0] ?? '';
    return this.filter(text.slice(0, text.length - this.pending.length));
  }

  end(): string {
    return this.filter(this.pending);
  }

  private filter(text: string): string {
    return text.replace(TOKEN, (token, numbers: string | undefined) => {
      if (numbers) return this.fence ? token : this.checked(token, numbers);
      if (token === '\n') this.fence = this.fence.length < 3 ? '' : this.fence;
      else this.fence = this.fence === token ? '' : this.fence || token;
      return token;
    });
  }

  private checked(token: string, list: string): string {
    const { sources, asked } = this.citable;
    const numbers = list.split(',').map(Number);
    const named = numbers.flatMap((number) => sources.find(({ mark }) => mark === number) ?? []);
    const isQuoted = () => [asked, ...sources.map(({ text }) => text)].some((text) => text.includes(`[${list}]`));
    if (named.length === 0) return LIKE_A_MARK.test(list) && !isQuoted() ? '' : token;
    if (numbers.length > 1 && isQuoted()) return token;
    for (const source of named) this.cited.add(source);
    return named.length === numbers.length ? token : token.replace(list, named.map(({ mark }) => mark).join(', '));
  }
}

/** For a whole reply. */
export function cite(text: string, citable: Citable): { text: string; sources: Source[] | null } {
  const filter = new MarkFilter(citable);
  const filtered = filter.push(text) + filter.end();
  const sources = filter.cited.size > 0 ? [...filter.cited] : repeatedSources(filtered, citable.sources, citable.asked);
  return { text: filtered, sources: sources.length > 0 ? sources : null };
}
