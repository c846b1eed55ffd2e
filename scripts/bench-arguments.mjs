// Counts the right calls that Tercet refuses in the live sets of the Berkeley Function Calling Leaderboard.
// Usage: node scripts/bench-arguments.mjs FOLDER, with the folder bfcl_eval/data of the Python package bfcl-eval.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** @typedef {Record<string, unknown[]>} Choices For each argument, its right values. "" stands for leaving it out. */
/** @typedef {{ id: string, function: { name: string, parameters: Record<string, unknown> }[] }} Question */
/** @typedef {{ ground_truth: Record<string, Choices>[] }} Answer */

/** @type {typeof import('../src/tools/tool-input.js')} */
const { ToolInput } = await import(new URL('../dist/tools/tool-input.js', import.meta.url).href);

const folder = process.argv[2];
if (!folder) throw new Error('Name the folder bfcl_eval/data.');

let [calls, refused] = [0, 0];
for (const set of ['simple', 'multiple', 'parallel', 'parallel_multiple']) {
  const file = `BFCL_v4_live_${set}.json`;
  const questions = /** @type {Question[]} */ (linesOf(join(folder, file)));
  const answers = /** @type {Answer[]} */ (linesOf(join(folder, 'possible_answer', file)));
  for (const [index, { id, function: tools }] of questions.entries()) {
    for (const [name, choices] of answers[index]?.ground_truth.flatMap((call) => Object.entries(call)) ?? []) {
      const input = new ToolInput(tools.find((tool) => tool.name === name)?.parameters ?? {});
      const parsed = await input.parse(firstChoices(choices));
      calls++;
      if (parsed.ok) continue;
      refused++;
      console.log(`${id}: ${parsed.problem.slice(0, 100)}`);
    }
  }
}
console.log(`${refused} of ${calls} calls were refused.`);

/**
 * @param {string} path
 * @returns {unknown[]}
 */
function linesOf(path) {
  return readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/**
 * @param {unknown} value
 * @returns {unknown}
 */
function firstChoices(value) {
  if (Array.isArray(value)) return value.map(firstChoices);
  if (typeof value !== 'object' || value === null) return value;
  const firsts = Object.entries(value).map(([name, choices]) => [name, Array.isArray(choices) ? choices[0] : choices]);
  const given = firsts.filter(([, first]) => first !== undefined && first !== '');
  return Object.fromEntries(given.map(([name, first]) => [name, firstChoices(first)]));
}
