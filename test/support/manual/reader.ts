import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from '@jest/globals';
import { parse as parseDotEnv } from 'dotenv';
import { parse, print, separateOperations } from 'graphql';
import { loadSettings, misspeltVariables } from '../../../src/platform/config/index.js';
import type { Project } from '../project.js';
import { until } from '../until.js';
import { User } from '../user.js';
import type { Block } from './pages.js';

const SERVE = 'npx tercet serve';

export interface ReaderOptions {
  /** Each address in the manual that a test must not reach, and what stands in for it. */
  addresses: [RegExp, string][];
  /** The values of an operation's variables. */
  variables?(user: User): Promise<Record<string, unknown>>;
  /** Shows a component, and resolves with the text of its page at the end. */
  render?(file: string): Promise<string>;
}

/** Follows a page from top to bottom as its reader would, in one project, and fails at the first example that does. */
export class Reader {
  readonly user: User;
  private server: Awaited<ReturnType<Project['start']>> | undefined;
  private readonly others: Awaited<ReturnType<Project['start']>>[] = [];
  /** Saved files that nothing has used yet. */
  private readonly unused = new Set<string>();
  private isServerStale = true;
  private printed = '';

  constructor(
    private readonly project: Project,
    private readonly options: ReaderOptions,
  ) {
    this.user = new User({ url: `http://127.0.0.1:${project.env.PORT}` }, { admin: true });
  }

  async follow(blocks: Block[]): Promise<void> {
    try {
      for (const block of blocks.filter(({ marks }) => !marks['tested-in'] && !marks['not-run'])) {
        const text = this.options.addresses.reduce((rest, [address, own]) => rest.replace(address, own), block.text);
        await this.take({ ...block, text });
      }
      if ([...this.unused].some(isConfig)) await this.serve();
      expect([...this.unused]).toEqual([]);
    } finally {
      await Promise.all([this.server?.stop(), ...this.others.map((each) => each.stop())]);
    }
  }

  /** Starts the server, or restarts it if its config has changed. */
  async serve(script = 'exec node_modules/.bin/tercet serve', ready = 'Tercet is ready'): Promise<void> {
    if (!this.isServerStale && script !== SERVE) return;
    await this.server?.stop();
    this.server = await this.project.start(script, new RegExp(ready));
    expect(this.server.output).not.toMatch(/"level":"error"|cannot be used|is not a setting|has no tool/);
    this.isServerStale = false;
    this.useConfig();
  }

  private async take({ language, text, file, marks }: Block): Promise<void> {
    if (marks.output) return this.expectOutput(text);
    if (file) return this.save(file, text);
    if (text === SERVE) return this.serve(text, marks.serves);
    if (language === 'dotenv') return checkDotEnv(text);
    if (['text', 'json', 'mermaid'].includes(language)) return;

    if (language === 'graphql' || text.includes(`:${this.project.env.PORT}`)) await this.serve();
    if (language === 'graphql') this.printed = await this.ask(text);
    else if (language === 'jsx') this.printed = await this.options.render!(this.write('example.jsx', text));
    else await this.run(this.scriptFor(language, text), marks.serves);
  }

  private scriptFor(language: string, text: string): string {
    if (language === 'sh') return text;
    // The flag gives Node 20 the WebSocket that a browser has.
    if (language === 'js') return `exec node --experimental-websocket ${this.write(`example-${Date.now()}.mjs`, text)}`;
    if (language === 'python') return `python3 ${this.write('example.py', text)}`;
    throw new Error(`There is no way to run this ${language} block:\n${text}`);
  }

  private async run(script: string, serves: string | undefined): Promise<void> {
    if (serves) this.others.push(await this.project.start(script, new RegExp(serves)));
    else this.printed = await this.project.run(script);
    if (/--eval|tercet scenarios|--test/.test(script)) this.useConfig();
    for (const file of this.unused)
      if (script.split(/\s/).some((word) => [file, dirname(file)].includes(word))) this.unused.delete(file);
  }

  private async save(file: string, text: string): Promise<void> {
    // A config that is about to be replaced must still be shown to start.
    if (this.unused.has(file)) await this.serve();
    this.write(file, text);
    for (const other of this.unused) if (text.includes(other.replace(/\.ts$/, '.js'))) this.unused.delete(other);
    this.unused.add(file);
    this.isServerStale ||= isConfig(file);
  }

  private write(file: string, text: string): string {
    const path = join(this.project.folder, file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${text}\n`);
    return file;
  }

  private useConfig(): void {
    for (const file of this.unused) if (isConfig(file)) this.unused.delete(file);
  }

  private async ask(document: string): Promise<string> {
    const replies = [];
    for (const operation of Object.values(separateOperations(parse(document))).map(print)) {
      replies.push(
        await this.user.gql(operation, operation.includes('$') ? await this.options.variables!(this.user) : {}),
      );
    }
    return JSON.stringify(replies);
  }

  /** Each line must be within a line that the last example, or a server, has printed. "…" stands for anything. */
  private async expectOutput(text: string): Promise<void> {
    const all = () => [this.printed, this.server?.output, ...this.others.map(({ output }) => output)].join('\n');
    for (const line of text.split('\n')) {
      const pattern = new RegExp(line.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('…', '.*'));
      await until(() => pattern.test(all()), { timeoutMs: 20_000, what: () => `${line}\nin:\n${all()}` });
    }
  }
}

const isConfig = (file: string) => file.startsWith('tercet.config.');

function checkDotEnv(text: string): void {
  const env = parseDotEnv(text);
  expect(misspeltVariables(env)).toEqual([]);
  expect(() => loadSettings({ TERCET_MODEL: 'demo', ...env }, {})).not.toThrow();
}
