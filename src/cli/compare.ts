import { compare, pageOf, readResult, summaryOf, verdictOf } from '../eval/comparison/index.js';
import { ConfigError } from '../platform/config/index.js';
import { save } from './output.js';

export interface CompareOptions {
  html?: string;
}

export function compareResults(before: string, after: string, { html }: CompareOptions): void {
  if (html !== undefined && !/\.html?$/i.test(html))
    throw new ConfigError(['--html must name a file that ends in .html.']);
  const comparison = compare(readResult(before), readResult(after));
  const changed = comparison.rows.filter(({ change }) => verdictOf(change) !== 'No clear change');
  console.log(summaryOf(comparison));
  for (const { name, change } of changed) console.log(`  ${verdictOf(change)}: ${name.replace(/\p{Cc}/gu, '?')}`);
  if (comparison.unpaired.length > 0)
    console.log(`Scenarios that only one of the two has, and that are left out: ${comparison.unpaired.length}.`);
  if (html) save(html, pageOf(comparison));
}
