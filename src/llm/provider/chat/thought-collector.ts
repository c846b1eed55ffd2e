import type { Thoughts } from '../provider-state.js';
import type { Delta, ReasoningDetail } from './chunk.js';

/** Gathers the reasoning that a provider wants back. A plain `reasoning` field is wanted by none, and is dropped. */
export class ThoughtCollector {
  private content = '';
  private readonly details: ReasoningDetail[] = [];
  private extra: unknown;

  add(delta: Delta): void {
    if (delta.reasoning_content) this.content += delta.reasoning_content;
    if (delta.extra_content) this.extra = delta.extra_content;
    if (delta.reasoning_details) for (const detail of delta.reasoning_details) this.addDetail(detail);
  }

  /** DeepSeek wants `reasoning_content` back with answers too; signatures matter only beside calls. */
  thoughts(madeCalls: boolean): Thoughts | undefined {
    const thoughts: Thoughts = {};
    if (this.content) thoughts.reasoning_content = this.content;
    if (madeCalls && this.details.length > 0) thoughts.reasoning_details = this.details;
    if (madeCalls && this.extra) thoughts.extra_content = this.extra;
    return Object.keys(thoughts).length > 0 ? thoughts : undefined;
  }

  /** A block of text comes in pieces, with its signature in the last, and is valid only as a whole. */
  private addDetail(detail: ReasoningDetail): void {
    const last = this.details.at(-1);
    const field = detail.type === 'reasoning.text' ? 'text' : detail.type === 'reasoning.summary' ? 'summary' : null;
    if (!field || !last || last.type !== detail.type || last.index !== detail.index) {
      this.details.push({ ...detail });
      return;
    }
    const whole = (last[field] ?? '') + (detail[field] ?? '');
    for (const [name, value] of Object.entries(detail)) last[name] ||= value;
    last[field] = whole;
  }
}
