import { expect, it } from '@jest/globals';
import { parseSuite } from './load-suites.js';

const suiteWith = (...lines: string[]) =>
  ['scenarios:', '  - name: one', '    steps:', '      - say: Hello', ...lines].join('\r\n');

it.each([
  [
    ['        expect:', '          answer: { contain: x }'],
    's.yaml:6: scenarios[0].steps[0].expect.answer.contain is not a known key. Did you mean "contains"?',
  ],
  [['        expect:', '          answer:'], 's.yaml:6: scenarios[0].steps[0].expect.answer'],
  [['        expect:', '          calls: []'], 's.yaml:6: scenarios[0].steps[0].expect.calls must not be empty'],
  [
    ['        expect:', '          calls:', '            - { name: a, args: { b: { matches: "(" } } }'],
    's.yaml:7: scenarios[0].steps[0].expect.calls[0].args.b.matches must be a regular expression.',
  ],
  [['        expect: { callCount: }'], 's.yaml:5: scenarios[0].steps[0].expect.callCount must be a number'],
  [['        approve: true'], 's.yaml:4: scenarios[0].steps[0] must have exactly one of'],
  [['        attachments: [gone.png]'], 's.yaml:5: attachments names'],
  [['    now: 2027-01-14 09:00'], 's.yaml:5: scenarios[0].now must be a time with its offset'],
  [['    timeZone: Mars/Olympus'], 's.yaml:5: scenarios[0].timeZone must be an IANA name'],
  [['    files:', '      ../out.txt: x'], 's.yaml:6: scenarios[0].files["../out.txt"] must be a file inside'],
  [['    tools:', '      send: {}'], 's.yaml:6: scenarios[0].tools.send must have either result or error, or a card.'],
  [['  - name: two'], 's.yaml:5: scenarios[1].steps is missing.'],
  [['  - name: one', '    steps: [say: Hi]'], 's.yaml:5: name "one" is taken by s.yaml:2.'],
  [['\t- say: Again'], 's.yaml:5: Tabs are not allowed'],
])('names the file, the line and the key of the fault in %j', (lines, fault) => {
  expect(() => parseSuite('s.yaml', suiteWith(...lines))).toThrow(fault);
});

it('adds the tags, files and tools of the defaults to those of a scenario', () => {
  const source = suiteWith(
    '    tags: slow',
    '    files: { b: own }',
    'defaults:',
    '  tags: [llm]',
    '  files: { a: x, b: x }',
  );

  expect(parseSuite('s.yaml', source)).toMatchObject([{ tags: ['llm', 'slow'], files: { a: 'x', b: 'own' } }]);
});

it('takes a quoted number and a short time as they were meant', () => {
  const source = suiteWith("        expect: { callCount: '1' }", '    now: 2027-01-14 09:00+0900');

  expect(parseSuite('s.yaml', source)).toMatchObject([
    { now: '2027-01-14T09:00:00+09:00', steps: [{ expect: { callCount: 1 } }] },
  ]);
});
