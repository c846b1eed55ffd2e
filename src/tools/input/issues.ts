import { beginningOf, isLongNumber } from '../../platform/index.js';

const PROBLEM_CHARS = 2000;

/** One rule that one value breaks. */
export interface Issue {
  path: string[];
  rule: string;
  /** The value is not a number, and should be. */
  wantsNumber?: boolean;
}

/** What a schema makes of arguments. */
export type Checked = { args: Record<string, unknown>; input: unknown } | { issues: Issue[] };

export const ROUNDED = 'would be rounded';

/** `Number` reads more than JSON's numbers: blanks around them, a plus, leading zeros, `.5`, `5.` and `0x1f`. */
export function wouldBeRounded(text: string): boolean {
  const bare = text.trim();
  if (Number.isNaN(Number(bare))) return false;
  if (/^0[box]/i.test(bare)) return isLongNumber(String(BigInt(bare)));
  const unsigned = bare.replace(/^[+-]?/, '0');
  return isLongNumber(unsigned.replace(/^0+(?=\d)/, '').replace(/\.(?!\d)/, ''));
}

/** The issues in words for the model, or for a user who edited the arguments. */
export function describeIssues(issues: Issue[], args: unknown): string {
  const sentences = issues.map(({ path, rule, wantsNumber }) => {
    const field = path.join('.') || 'the arguments';
    const value = path.reduce((outer, key) => (outer as Record<string, unknown> | undefined)?.[key], args);
    if (!wantsNumber || typeof value !== 'string' || !wouldBeRounded(value)) return `${field}: ${rule}`;
    return (
      `${field}: ${beginningOf(value, 60)} has more digits than a number holds exactly, and this tool takes no string here. ` +
      'Round a measurement to 15 digits, but never an id or an amount'
    );
  });
  return beginningOf([...new Set(sentences)].join('; '), PROBLEM_CHARS);
}
