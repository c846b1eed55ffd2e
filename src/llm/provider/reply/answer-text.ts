import { storableText } from '../../../platform/index.js';

const OPEN = '<think>';
const CLOSE = '</think>';

/**
 * Turns the content of a stream into the answer's deltas, the same however it was cut. Reasoning in `<think>` tags is
 * dropped only at the start, where models put it, so that an answer can still speak of the tag.
 */
export class AnswerText {
  text = '';
  private state: 'start' | 'thinking' | 'after-thinking' | 'answering' = 'start';
  /** What cannot be judged until more has come. */
  private held = '';

  constructor(private readonly onText: (delta: string) => void) {}

  add(content: string): void {
    this.held += content;
    if (this.state === 'start') this.lookForOpening();
    if (this.state === 'thinking') this.lookForClosing();
    if (this.state === 'after-thinking') {
      this.held = this.held.trimStart();
      if (this.held) this.state = 'answering';
    }
    if (this.state === 'answering') this.release(this.held.length - (endsInHalfACharacter(this.held) ? 1 : 0));
  }

  end(): void {
    if (this.state === 'answering' || (this.state === 'start' && this.held.trim())) this.release(this.held.length);
  }

  private lookForOpening(): void {
    const start = this.held.trimStart();
    if (start.startsWith(OPEN)) this.state = 'thinking';
    else if (!OPEN.startsWith(start)) this.state = 'answering';
  }

  private lookForClosing(): void {
    const at = this.held.indexOf(CLOSE);
    this.held = this.held.slice(at < 0 ? -CLOSE.length : at + CLOSE.length);
    if (at >= 0) this.state = 'after-thinking';
  }

  private release(length: number): void {
    if (length === 0) return;
    const delta = storableText(this.held.slice(0, length));
    this.held = this.held.slice(length);
    this.text += delta;
    this.onText(delta);
  }
}

function endsInHalfACharacter(text: string): boolean {
  return (text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800;
}
