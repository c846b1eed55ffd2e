import { storableText } from '../../../platform/index.js';

/** What opens and closes reasoning, in the models that write it among their text. */
const TAGS: [open: string, close: string][] = [
  ...['think', 'thinking', 'thought', 'thoughts', 'reasoning', 'seed:think'].map((name): [string, string] => [
    `<${name}>`,
    `</${name}>`,
  ]),
  ['[think]', '[/think]'],
  ['◁think▷', '◁/think▷'],
  ['<|begin_of_thought|>', '<|end_of_thought|>'],
  ['<|start_thinking|>', '<|end_thinking|>'],
  ['<|channel>thought', '<channel|>'],
  ['<|channel|>analysis<|message|>', '<|channel|>final<|message|>'],
];

/**
 * Turns the content of a stream into the answer's deltas, the same however it was cut. Reasoning in tags is dropped
 * only at the start, where models put it, so that an answer can still speak of a tag.
 */
export class AnswerText {
  text = '';
  private state: 'start' | 'after-thinking' | 'answering' | { until: string } = 'start';
  /** What cannot be judged until more has come. */
  private held = '';

  constructor(private readonly onText: (delta: string) => void) {}

  add(content: string): void {
    this.held += content;
    while (this.state !== 'answering') {
      const movedOn = typeof this.state === 'object' ? this.lookForClosing(this.state.until) : this.lookForOpening();
      if (!movedOn) return;
    }
    this.release(this.held.length - (endsInHalfACharacter(this.held) ? 1 : 0));
  }

  end(): void {
    if (this.state === 'answering' || (typeof this.state === 'string' && this.held.trim())) {
      this.release(this.held.length);
    }
  }

  private lookForOpening(): boolean {
    if (this.state === 'after-thinking') this.held = this.held.trimStart();
    const start = lowered(this.held.trimStart());
    const tag = TAGS.find(([open]) => start.startsWith(open));
    if (!tag && TAGS.some(([open]) => open.startsWith(start))) return false;
    this.state = tag ? { until: tag[1] } : 'answering';
    return true;
  }

  private lookForClosing(close: string): boolean {
    const at = lowered(this.held).indexOf(close);
    this.held = this.held.slice(at < 0 ? -close.length : at + close.length);
    if (at >= 0) this.state = 'after-thinking';
    return at >= 0;
  }

  private release(length: number): void {
    if (length === 0) return;
    const delta = storableText(this.held.slice(0, length));
    this.held = this.held.slice(length);
    this.text += delta;
    this.onText(delta);
  }
}

/** Only ASCII, since lowering other letters can change a text's length. */
function lowered(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

function endsInHalfACharacter(text: string): boolean {
  return (text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800;
}
