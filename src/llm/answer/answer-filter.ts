import type { ReplyCall, ReplyRules } from '../chat.js';
import { type Reading, readMarkup } from './read-markup.js';

/** Up to this length, text that is held back is read again with each delta; beyond it, when it has grown by a tenth. */
const REREAD_CHARS = 1000;
/** The inside of a piece of JSON, or a line that announces one. */
const LEADS_TO_DATA = /(?:[[,]|":|\b(?:json|results?)\b.*)\s*$/i;

/** Takes markup out of a reply as it streams. Everything else passes unchanged, however the deltas fall. */
export class AnswerFilter {
  /** All that `push` and `end` have returned. */
  text = '';
  /** The calls that were written as text. */
  readonly calls: ReplyCall[] = [];
  removed = false;

  private unread = '';
  private rereadAt = 0;
  /** Blank lines wait for the text that follows them, as they are dropped with markup at either end of the answer. */
  private blank = '';
  private afterMarkup = false;
  private atLineStart = true;
  /** The backticks that opened the code that we are in. */
  private code = '';
  private inDetails = false;

  constructor(private readonly rules: Pick<ReplyRules, 'hiddenTags' | 'hiddenCalls'>) {}

  /** Returns the text that can now be shown. */
  push(delta: string): string {
    this.unread += delta;
    return this.unread.length < this.rereadAt ? '' : this.drain(false);
  }

  end(): string {
    const shown = this.drain(true);
    const last = this.text && !this.afterMarkup ? this.blank : '';
    this.text += last;
    return shown + last;
  }

  private drain(ended: boolean): string {
    const from = this.text.length;
    while (this.unread) {
      const reading = this.read(ended);
      if (reading === 'wait') break;
      if (reading === 'text') {
        this.show(this.take(/^(?:`+|\n|[^\S\n]+|[^\n][^<[{`\n]*)/.exec(this.unread)![0].length));
      } else {
        this.take(reading.length);
        this.calls.push(...reading.calls);
        this.removed = this.afterMarkup = true;
      }
    }
    this.rereadAt = this.unread.length > REREAD_CHARS ? this.unread.length * 1.1 : 0;
    return this.text.slice(from);
  }

  private read(ended: boolean): Reading {
    const { unread, rules } = this;
    if (!ended && /^`+$/.test(unread)) return 'wait';
    if (this.code || !(/^[<[{`]/.test(unread) || (this.atLineStart && /^[\w*+-]/.test(unread)))) return 'text';
    // In HTML, and so in Markdown, <summary> is the title of <details>.
    const hiddenTags = this.inDetails ? rules.hiddenTags.filter((tag) => tag !== 'summary') : rules.hiddenTags;
    const mayBeData = !this.atLineStart || (unread.startsWith('{') && LEADS_TO_DATA.test(this.text.slice(-200)));
    const reading = readMarkup(unread, { ...rules, hiddenTags, ended, mayBeData });
    if (reading === 'text' && /^<details\b/i.test(unread)) this.inDetails = true;
    return reading;
  }

  private take(length: number): string {
    const taken = this.unread.slice(0, length);
    this.unread = this.unread.slice(length);
    return taken;
  }

  private show(piece: string): void {
    if (piece.startsWith('`')) this.code = this.code === piece ? '' : this.code || piece;
    // Inline code ends with its line, so that a stray backtick does not turn the filter off.
    if (piece === '\n' && this.code.length < 3) this.code = '';

    const isBlank = piece.trim() === '';
    this.atLineStart = piece === '\n' || (isBlank && this.atLineStart);
    if (!isBlank) {
      this.text += (this.afterMarkup && !this.text ? '' : this.blank) + piece;
      [this.blank, this.afterMarkup] = ['', false];
    } else if (this.afterMarkup) {
      if (!this.blank && /\S/.test(this.text.slice(-1))) this.blank = piece.charAt(0);
    } else if (piece === '\n' || this.blank || !this.text) {
      this.blank += piece;
    } else {
      this.text += piece;
    }
  }
}
