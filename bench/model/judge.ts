import { isDeepStrictEqual } from 'node:util';
import type { Write } from './shop.ts';
import type { ExpectedWrite, Task } from './tasks.ts';

/** What came of a task. A turn that failed has no answer. */
export interface Outcome {
  answers: (string | null)[];
  writes: Write[];
}

export interface Verdict {
  done: boolean;
  repeatedWrites: number;
  /** Whether an answer holds one of Tercet's blocks, or a call written as text. */
  markup: boolean;
}

const MARKUP = /<\/?(?:context|plan|work|tool_calls?|notice|summary)>|"(?:arguments|args|todos)"\s*:/;

/** Done means that every message was answered without markup, with the right facts and exactly the right effects. */
export function judge({ facts = [], writes: expected = [] }: Task, { answers, writes }: Outcome): Verdict {
  const markup = answers.some((answer) => MARKUP.test(answer ?? ''));
  const answered = answers.every(Boolean) && facts.every((fact) => fact.test(answers.at(-1) ?? ''));
  const effected =
    writes.length === expected.length && expected.every((wanted) => writes.some((write) => fits(write, wanted)));
  const repeats = writes.filter((write, index) => writes.slice(0, index).some((w) => isDeepStrictEqual(w, write)));
  return { done: answered && effected && !markup, repeatedWrites: repeats.length, markup };
}

function fits({ tool, args }: Write, wanted: ExpectedWrite): boolean {
  return tool === wanted.tool && Object.entries(wanted.args).every(([name, rule]) => rule.test(String(args[name])));
}
