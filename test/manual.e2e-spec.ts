// Runs every example in the manual. CONTRIBUTING.md says how a block is read.
import { copyFileSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { beforeAll, expect, it } from '@jest/globals';
import { build } from 'esbuild';
import { useBrowser } from './support/browser.js';
import { freePort } from './support/free-port.js';
import { atFileEnd, createDatabase, JWT_SECRET, needs, repoRoot, ScriptedModel } from './support/index.js';
import { blocksOf, PAGES } from './support/manual/pages.js';
import { Reader, type ReaderOptions } from './support/manual/reader.js';
import { serve } from './support/mcp/serve.js';
import { GO_FORWARD } from './support/media.js';
import { Project } from './support/project.js';

const { PATH, TEST_PGVECTOR_BIN, TEST_PYTHON_BIN, TEST_PROJECT } = process.env;

let model: ScriptedModel;
let nowhere: string;

beforeAll(async () => {
  model = await ScriptedModel.start();
  atFileEnd(() => model.stop());
  model.when('capital of Italy', () => '{"city": "Rome"}');
  model.when('17 + 25', () => '{"total": 42}');
  // For doctor, which has it count and asks about the weather, and then for the judge.
  model.when('Count from one', () => ({ text: ['One, ', 'two'], paceMs: 50 }));
  model.when(
    ({ text, results }) => /weather/.test(text) && results.length === 0,
    ({ functions }) => ({ calls: [{ name: functions[0] }] }),
  );
  model.when(
    ({ body }) => JSON.stringify(body).includes('gives no forecast'),
    () => '{"reason": "It says so.", "holds": true}',
  );
  nowhere = await serve(() => new Response(null, { status: 404 }));
});

interface Setting extends Pick<ReaderOptions, 'variables' | 'render'> {
  /** Programs, and variables of the tests, without which the page is skipped. */
  needs?: string[];
  env?: () => object | Promise<object>;
  /** What the page takes its reader to have done. */
  before?: (project: Project, reader: Reader) => unknown;
}

const signedIn = { env: () => ({ TERCET_JWT_SECRET: JWT_SECRET, TERCET_MODEL: 'demo' }) };
const scripted = { env: () => model.env };
const copy = (fixture: string, name: string) => (project: Project) =>
  copyFileSync(join(repoRoot, 'test/fixtures', fixture), join(project.folder, name));
const callAfter = (text: string) => async (user) => ({
  toolCallId: (await user.waitForEnd(await user.approve(await user.sendUntilPaused(text)))).toolCalls[0].id,
});
let spoken: string;

const SETTINGS: Record<string, Setting> = {
  // With nothing set, as a new user has it.
  tutorial: { env: () => ({ DATABASE_URL: undefined }) },
  approvals: {
    ...signedIn,
    variables: async (user) => {
      await Promise.all(
        (await user.gql('{ standingApprovals { id } }')).standingApprovals.map(({ id }) =>
          user.gql(`mutation { revokeStandingApproval(id: "${id}") }`),
        ),
      );
      return { approvalId: (await user.sendUntilPaused('Call refund {"orderId": "1", "cents": 100}')).approvals[0].id };
    },
  },
  attachments: { before: copy('sideways.heic', 'photo.jpg') },
  'backend-runs': scripted,
  calendar: { variables: callAfter('Lunch tomorrow at noon') },
  cards: { variables: callAfter('Call reserve_bike {"model": "Roadster"}') },
  deployment: {
    needs: ['pg_dump', 'pg_restore'],
    env: async () => ({ NEW_DATABASE_URL: (await createDatabase()).url }),
    before: (project) => project.run('npx tercet migrate'),
  },
  documents: {
    before: copy('documents/handbook.pdf', 'handbook.pdf'),
    variables: async (user) => ({ runId: (await user.sendUntilEnd('Hello')).id }),
  },
  evaluation: {
    env: () => ({ ...model.env, TERCET_MODEL: 'demo' }),
    async before(project, reader) {
      await reader.serve();
      project.env.RUN_ID = (await reader.user.sendUntilEnd('Hello')).id;
    },
  },
  identity: signedIn,
  knowledge: {
    needs: ['TEST_PGVECTOR_BIN'],
    env: () => ({ DATABASE_URL: undefined, PATH: TEST_PGVECTOR_BIN + delimiter + PATH }),
  },
  mcp: {
    env: () => ({ CRM_KEY: 'a-key-of-the-crm', TERCET_ENCRYPTION_KEY: JWT_SECRET }),
    before: (project) => project.run('mkdir workspace'),
  },
  models: scripted,
  monitoring: signedIn,
  notifications: { env: () => ({ WEBHOOK_SECRET: `whsec_${btoa(JWT_SECRET)}` }) },
  providers: { env: () => ({ ...model.env, AZURE_OPENAI_API_KEY: 'a-key-of-azure' }) },
  python: {
    needs: ['TEST_PYTHON_BIN'],
    env: () => ({ ...model.env, PATH: TEST_PYTHON_BIN + delimiter + PATH }),
    before: () =>
      model.when('Lunch with Bo', {
        calls: [{ name: 'create_calendar_event', args: { title: 'Lunch', start: '2027-01-15T12:00' } }],
      }),
  },
  'real-models': scripted,
  speech: {
    needs: ['ffmpeg', 'pocketsphinx_continuous'],
    async before(project) {
      await project.run(`ffmpeg -v error -f s16le -ar 16000 -i ${GO_FORWARD} voice.webm`);
      spoken = join(project.folder, 'voice.webm');
    },
    variables: async (user) => ({
      attachmentId: (await user.post('/v1/agent/attachments').attach('file', spoken)).body.id,
    }),
  },
};

async function follow(page: string, { env, before, ...options }: Setting, render?) {
  const [port, receiverPort] = [await freePort(), await freePort()];
  const own = {
    PORT: String(port),
    DATABASE_URL: (await createDatabase()).url,
    ...(await env?.()),
  };
  // scripts/check-package.mjs has the tutorial followed where it has really installed the package.
  const project = TEST_PROJECT ? new Project(TEST_PROJECT, own) : Project.linked({}, own);
  const reader = new Reader(project, {
    ...options,
    render: (file) => render(project, file),
    addresses: [
      [/127\.0\.0\.1:4000/g, `127.0.0.1:${port}`],
      [/\b3000(?=['", ])/g, String(receiverPort)],
      [/https:\/\/(?:crm\.example\.com|RESOURCE\.openai\.azure\.com)|http:\/\/127\.0\.0\.1:11434/g, nowhere],
    ],
  });
  await before?.(project, reader);
  await reader.follow(blocksOf(page));
}

const hasBlockIn = (page: string, languages: RegExp) => blocksOf(page).some(({ language }) => languages.test(language));
const WITH_EXAMPLES = PAGES.filter(
  (page) => !page.startsWith('examples/') && hasBlockIn(page, /^(?!text$|json$|mermaid$)/),
);

for (const page of WITH_EXAMPLES.filter((each) => !hasBlockIn(each, /jsx/))) {
  const setting = SETTINGS[/([\w-]+)\.md/.exec(page)[1]] ?? {};
  needs('curl', 'jq', ...(setting.needs ?? [])).it(`follows ${page}`, () => follow(page, setting), 240_000);
}

needs('chromium').describe('in a browser', () => {
  const open = useBrowser();
  let [origin, script] = ['', ''];
  beforeAll(async () => {
    const html = '<div id="root"></div><script src="/app.js"></script>';
    origin = await serve(({ url }) =>
      url.endsWith('.js') ? new Response(script) : new Response(html, { headers: { 'content-type': 'text/html' } }),
    );
  });

  async function render(project: Project, file: string) {
    const contents = `import { createRoot } from 'react-dom/client'; import { Assistant } from './${file}';
      createRoot(document.getElementById('root')).render(<Assistant />);`;
    const stdin = { contents, loader: 'jsx' as const, resolveDir: project.folder };
    script = (await build({ stdin, bundle: true, write: false, jsx: 'automatic' })).outputFiles[0].text;
    const page = await open(origin, { api: `http://127.0.0.1:${project.env.PORT}` });

    await page.getByRole('textbox').fill('Lunch with Bo tomorrow at noon');
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'Approve' }).click();

    await page.getByText('I added this to your calendar').waitFor();
    return '';
  }

  for (const page of WITH_EXAMPLES.filter((each) => hasBlockIn(each, /jsx/))) {
    it(`follows ${page}`, () => follow(page, { env: () => ({ TERCET_CORS_ORIGINS: origin }) }, render), 240_000);
  }
});

it('leaves out only the examples that the manual says it does, or that another check runs', () => {
  const marked = (mark: string) =>
    PAGES.flatMap((page) => blocksOf(page).flatMap(({ marks }) => (marks[mark] ? [[page, marks[mark]]] : [])));

  expect(marked('not-run').map(([page]) => page)).toEqual(['docs/deployment.md']);
  for (const [page, check] of marked('tested-in')) expect(readFileSync(join(repoRoot, check), 'utf8')).toContain(page);
});
