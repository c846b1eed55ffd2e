import { shortened } from '../../platform/text/index.js';
import type { Transcript } from '../transcript.js';
import { firstUnmatched, fits } from './pattern.js';
import type { Expectation } from './suite-schema.js';

export interface Unmet {
  key: keyof Expectation;
  problem: string;
}

const SHOWN_CHARS = 600;

/** How a run, as it stands, differs from what a step expects. `readFile` gives undefined for one that is missing. */
export function unmet(expect: Expectation, run: Transcript, readFile: (path: string) => string | undefined): Unmet[] {
  // What else is wrong with a run that failed or stopped early follows from that.
  if (run.status !== expect.status)
    return [{ key: 'status', problem: `expected ${expect.status}, but ${fateOf(run)}` }];

  const calls = run.calls.map(({ name, args, status, preview, card }) => ({ name, args, status, preview, card }));
  const names = calls.map(({ name }) => name);
  const count = (wanted: string) => run.todos.filter(({ status }) => status === wanted).length;
  const titles = run.todos.map(({ title }) => title).join('\n');
  const todos = { total: run.todos.length, completed: count('COMPLETED'), failed: count('FAILED'), titles };

  const problems: Unmet[] = [];
  const report = (key: Unmet['key'], wanted: string, actual: unknown) =>
    problems.push({ key, problem: `expected ${wanted}, but got ${show(actual)}` });
  const compare = (key: Unmet['key'], actual: unknown, shown = actual) => {
    if (expect[key] !== undefined && !fits(actual, expect[key])) report(key, show(expect[key]), shown);
  };

  compare('answer', run.answer);
  compare('callCount', calls.length, names);
  compare('todos', todos);

  const call = firstUnmatched(calls, expect.calls ?? []);
  if (call) {
    const sameKeys = (seen: object) => Object.fromEntries(Object.entries(seen).filter(([key]) => key in call));
    report(
      'calls',
      show(call),
      calls.map((seen) => (seen.name === call.name ? sameKeys(seen) : seen.name)),
    );
  }
  for (const name of expect.notCalled ?? []) if (names.includes(name)) report('notCalled', `no call to ${name}`, names);

  const event = firstUnmatched(run.events, expect.events ?? []);
  if (event) {
    const types = run.events.map(({ type }) => type).filter((type, at, all) => type !== all[at - 1]);
    report('events', `${show(event)} in its place`, types);
  }

  for (const [path, wanted] of Object.entries(expect.files ?? {})) {
    const content = readFile(path);
    if (!fits(content, wanted)) report('files', wanted ? `${path} to fit ${show(wanted)}` : `no ${path}`, content);
  }
  return problems;
}

function fateOf({ status, error, questions, answer }: Transcript): string {
  if (error) return `the run failed with ${error.code}: ${error.message}`;
  if (questions.length > 0) return `it asks to approve ${questions.map(({ call }) => call.name).join(', ')}`;
  return `the run is ${status} with the answer ${show(answer)}`;
}

function show(value: unknown): string {
  const json = JSON.stringify(value) ?? 'nothing';
  return shortened(json, SHOWN_CHARS);
}
