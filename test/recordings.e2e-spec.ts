import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { useBrowser } from './support/browser.js';
import {
  atFileEnd,
  createEvent,
  listEvents,
  needs,
  repoRoot,
  runCli,
  ScriptedModel,
  tempDir,
} from './support/index.js';

let model: ScriptedModel;
const cwd = tempDir();
const tercet = (args: string[], options = {}) => runCli(args, { cwd, ...options });
const resultIn = (file) => JSON.parse(readFileSync(join(cwd, file), 'utf8'));

const config = (instructions) => `export default { instructions: '${instructions}', tools: [
  { name: 'open_ticket', description: 'Opens one.', input: { type: 'object' }, effect: 'read',
    execute: () => ({ ticket_id: 'T' + crypto.randomUUID().slice(0, 8), openedAt: new Date() }) } ] }`;

const SUITE = `
scenarios:
  - name: books, then deletes by id
    steps:
      - say: Book it
      - approve: true
      - say: Delete it
      - approve: true
        expect: { calls: [{ name: delete_calendar_event, status: SUCCEEDED }] }
  - name: "<script>alert(1)</script> ticket"
    steps:
      - say: Open a ticket
        expect: { answer: Ticket T, judge: It gives the number. }
`;

beforeAll(async () => {
  model = await ScriptedModel.start();
  atFileEnd(() => model.stop());
  writeFileSync(join(cwd, 'suite.yaml'), SUITE);
  model.when(
    ({ model: name }) => name === 'grader',
    ({ body }) => {
      const holds = /assistant..:..Ticket T/.test(JSON.stringify(body.messages));
      return `\`\`\`json\n${JSON.stringify({ reason: holds ? 'It does.' : 'It has no number.', holds })}\n\`\`\``;
    },
  );
  model.when('Book it', { calls: [createEvent()] });
  model.when('Delete it', ({ stage, results }) => {
    if (stage === 'intent') return { calls: [{ name: 'plan', args: { todos: [] } }] };
    if (stage === 'organization' || results.length === 2) return 'Deleted.';
    return {
      calls: [
        results.length === 0
          ? listEvents
          : { name: 'delete_calendar_event', args: { id: results[0].result.events[0].id } },
      ],
    };
  });
  model.when('Open a ticket', {
    calls: [{ name: 'open_ticket' }],
    answer: ({ system, results }) =>
      system.includes('vague') ? 'A <b>ticket t</b>hat I opened.' : `Ticket ${results[0].result.ticket_id}.`,
  });
});

describe('a recorded suite', () => {
  const replay = ['scenarios', 'suite.yaml', '--replay', 'tapes'];

  it('names what is missing, and the command that records it', async () => {
    const { code, stderr } = await tercet(replay);

    expect(code).toBe(1);
    expect(stderr).toMatch(
      /suite.yaml:3: the scenario "books, then deletes by id" has no recording.*tercet scenarios suite.yaml --name 'books, then deletes by id' --record tapes/,
    );
  });

  it('replays with no key and no model, through new ids and a later clock', async () => {
    const recording = await tercet(
      [
        'scenarios',
        'suite.yaml',
        '--record',
        'tapes',
        '--judge',
        'grader',
        '--repeat',
        '4',
        '--concurrency',
        '4',
        '--json',
        'before.json',
      ],
      { env: model.env, config: config('Be exact.') },
    );
    expect(recording).toMatchObject({ code: 0 });
    const asked = model.requests.length;

    const replayed = await tercet([...replay, '--repeat', '5', '--concurrency', '4', '--json', 'replayed.json'], {
      config: config('Be exact.'),
    });

    expect(replayed).toMatchObject({ code: 0 });
    expect([model.requests.length, resultIn('replayed.json')]).toMatchObject([
      asked,
      { passed: 10, models: { execution: 'scripted' } },
    ]);
    expect(readdirSync(join(cwd, 'tapes/suite'))).toHaveLength(2);
  });

  it('shows how a request has changed', async () => {
    const { code, stdout } = await tercet(replay, { config: config('Be vague.') });

    expect(code).toBe(1);
    expect(stdout).toMatch(
      /the request of the intent stage is not the recorded one:\n.*Be \[-exact-\]\{\+vague\+\}\..*\n.*To record it: tercet/,
    );
  });
});

it('replays a scenario alone that was recorded beside others with files', async () => {
  const { code } = await tercet(
    [
      'scenarios',
      join(repoRoot, 'scenarios'),
      '--replay',
      join(repoRoot, 'test/recordings'),
      '--name',
      "knows the user's date",
    ],
    { config: 'test/recordings/tercet.config.mjs' },
  );

  expect(code).toBe(0);
});

it('replays the shipped suite as a real model answered it', async () => {
  const { stdout } = await tercet(
    [
      'scenarios',
      join(repoRoot, 'scenarios'),
      '--replay',
      join(repoRoot, 'test/recordings'),
      '--concurrency',
      '4',
      '--json',
    ],
    { config: 'test/recordings/tercet.config.mjs' },
  );

  const { scenarios, models } = JSON.parse(stdout);
  const recorded = JSON.parse(readFileSync(join(repoRoot, 'test/recordings/passed.json'), 'utf8'));
  expect(
    scenarios.flatMap(({ trials }) => trials[0].failures).filter((failure) => failure.includes('To record it')),
  ).toEqual([]);
  expect([models.execution, scenarios.filter(({ passed }) => passed).map(({ name }) => name)]).toEqual([
    'local',
    recorded,
  ]);
});

describe('a judge', () => {
  it('must be named', async () => {
    expect((await tercet(['scenarios', 'suite.yaml'], { env: model.env })).stderr).toContain(
      'Name its model with --judge',
    );
  });

  it('fails an answer with its reason, and two results then show the loss', async () => {
    const judged = config('Be vague.').replace('{', "{ judge: { model: 'grader' },");
    const { stdout } = await tercet(
      ['scenarios', 'suite.yaml', '--repeat', '4', '--concurrency', '4', '--json', 'after.json'],
      { env: model.env, config: judged },
    );
    const compared = await tercet(['compare', 'before.json', 'after.json', '--html', 'report.html']);

    expect(stdout).toContain(
      'suite.yaml:13: judge: expected "It gives the number.", but the judge says: It has no number.',
    );
    expect(compared.stdout).toMatch(
      /^Worse: 8\/8 passed before and 4\/8 after, −50 points \(95% interval −78 to −7\)\.\n {2}Worse: suite.yaml: <script>/,
    );
    expect((await tercet(['compare', 'before.json', 'suite.yaml'])).stderr).toContain('suite.yaml is no result of');
  });
});

needs('chromium').describe('the page of a comparison', () => {
  const open = useBrowser();

  it('sets the two side by side, with names and answers as text', async () => {
    const page = await open(pathToFileURL(join(cwd, 'report.html')).href);
    const row = page.getByRole('row', { name: '<script>alert(1)</script> ticket' });
    await row.getByText('Answers').last().click();

    expect(await row.innerText()).toMatch(
      /4\/4, 100% \(51% to 100%\)[^]*0\/4, 0% \(0% to 49%\)[^]*<b>ticket t<\/b>[^]*Worse/,
    );
  });
});
