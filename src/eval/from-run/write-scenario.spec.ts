import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { parseSuite } from '../scenarios/load-suites.js';
import { writeScenario } from './write-scenario.js';

const PIECES = [
  'a',
  ' ',
  '\n',
  '\r',
  '\t',
  '#',
  ': ',
  '- ',
  '"',
  "'",
  '<<',
  '*x',
  '&x',
  '!!',
  '---',
  'null',
  '42',
  'yes',
  '\u0085',
  '\u2028',
  '\ufeff',
  '한',
];
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => pieces.join(''));
const json = fc.dictionary(
  text,
  fc.oneof(text, fc.integer(), fc.constant(null), fc.dictionary(text, text, { noNullPrototype: true })),
  { noNullPrototype: true },
);

it('writes any text and any result so that it is read back the same', () => {
  const property = fc.property(text, text, json, (said, answer, data) => {
    const run = {
      id: 'run',
      sentAt: new Date(0),
      timeZone: 'UTC',
      locale: 'en',
      agent: 'default',
      caller: { userId: '7' },
      rating: 'DOWN',
      ratingComment: answer,
      context: data,
    };
    const calls = [{ name: 'look', args: data, status: 'SUCCEEDED', card: { type: 'json_card.v1', data } }];
    const turn = { run, text: `${said}.`, answer, attachments: [], calls };

    const [scenario] = parseSuite(
      'a.yaml',
      writeScenario({ run, turn, history: [turn], calls, questions: [], leftOut: [said] }),
    );

    expect([scenario.steps[0].say, scenario.history[0].answer]).toEqual([`${said}.`, answer]);
    expect([scenario.tools.look[0].result, scenario.history[0].calls[0].args, scenario.steps[0].context]).toEqual([
      data,
      data,
      data,
    ]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
