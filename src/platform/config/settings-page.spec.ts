import { readFileSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { configSchema } from './config-schema.js';
import { DEFAULT_LIMITS } from './limits.js';
import { VARIABLES } from './variables.js';

/** The rows of the tables under a heading: the names in the first cell, and the second cell. */
function rowsOf(page: string, heading: string) {
  const text = readFileSync(new URL(`../../../docs/${page}`, import.meta.url), 'utf8');
  const section = text.split(/^## /m).find((part) => part.startsWith(`${heading}\n`));
  return [...section.matchAll(/^\| (`.*?) +\| (.*?) *\|/gm)].map(([, first, second]) => ({
    names: first.split(', ').map((name) => name.replaceAll('`', '')),
    second,
  }));
}

const namesOf = (rows) => rows.flatMap(({ names }) => names).sort();
const keysOf = (object) => Object.keys(object).sort();

it('documents every variable and no other, with its default', () => {
  const rows = rowsOf('settings.md', 'Variables');
  const defaults = Object.entries(VARIABLES)
    .map(([name, schema]) => [name, schema.parse(undefined)])
    .filter(([, value]) => typeof value === 'string' || typeof value === 'number');

  expect(namesOf(rows)).toEqual(keysOf(VARIABLES));
  for (const [name, value] of defaults) expect(rows).toContainEqual({ names: [name], second: `\`${String(value)}\`` });
});

it('documents every key of the config and of a stage, and no other', () => {
  const stage = configSchema.shape.stages.unwrap().shape.intent.unwrap();

  expect(namesOf(rowsOf('settings.md', 'The config file'))).toEqual(keysOf(configSchema.shape));
  expect(namesOf(rowsOf('settings.md', 'A stage'))).toEqual(keysOf(stage.shape));
});

it('documents every limit and no other, with its default', () => {
  const UNITS = {
    '': 1,
    million: 1e6,
    KiB: 2 ** 10,
    MiB: 2 ** 20,
    GiB: 2 ** 30,
    s: 1e3,
    minute: 6e4,
    hour: 36e5,
    day: 864e5,
  };
  const valueOf = (written: string) => {
    const [number, unit = ''] = written.split(' ');
    return Number(number.replaceAll(',', '')) * UNITS[unit.replace(/(?<=.)s$/, '')];
  };

  const documented = rowsOf('errors-and-limits.md', 'Limits')
    .filter(({ names }) => /^[a-z]+[A-Z]\w+$/.test(names[0]))
    .flatMap(({ names, second }) => names.map((name, at) => [name, valueOf(second.split(', ')[at])]));

  expect(Object.fromEntries(documented)).toEqual(DEFAULT_LIMITS);
});
