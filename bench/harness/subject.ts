import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { Child, type Env } from './child.ts';
import { type Contender, CONTENDERS } from './contenders.ts';
import { query, type Services } from './services.ts';
import { User } from './user.ts';

/** A contender at work, in a new process on a new database. Only one is alive at a time. */
export class Subject {
  readonly contender: Contender;
  readonly services: Services;
  server!: Child;
  #database!: Awaited<ReturnType<Services['createDatabase']>>;
  #valkey: Child | undefined;
  readonly #folder: string;
  readonly #env: Env;
  readonly #started: Child[] = [];

  static async with(
    contender: Contender,
    services: Services,
    work: (subject: Subject) => Promise<void>,
    { env = {}, valkey = contender === 'tercet-valkey' }: { env?: Env; valkey?: boolean } = {},
  ) {
    const subject = new Subject(contender, services, env);
    subject.#database = await services.createDatabase();
    try {
      if (valkey) subject.#valkey = await services.startValkey();
      await subject.start();
      await work(subject);
    } finally {
      await Promise.all(subject.#started.map((server) => server.stop()));
      await subject.#valkey?.stop();
      await subject.#database.drop();
    }
  }

  private constructor(contender: Contender, services: Services, env: Env) {
    this.#env = env;
    this.#folder = mkdtempSync(join(services.folder, `${contender}-`));
    this.contender = contender;
    this.services = services;
  }

  get isTercet(): boolean {
    return this.contender.startsWith('tercet');
  }

  /** Starts one more process, which becomes `server`. */
  async start(changes: Env = {}, { probe = true } = {}): Promise<Child> {
    const { args, env } = CONTENDERS[this.contender];
    const shared = {
      NODE_ENV: 'production',
      DATABASE_URL: this.#database.url,
      REDIS_URL: this.#valkey?.url,
      OPENAI_BASE_URL: `${this.services.modelUrl}/v1`,
      OPENAI_API_KEY: 'none',
    };
    this.server = await Child.node(args, {
      cwd: this.#folder,
      env: { ...shared, ...env, ...this.#env, ...changes },
      probe,
    });
    this.#started.push(this.server);
    return this.server;
  }

  user(id?: string, tenant?: string): User {
    return new User(this.server.url, id, tenant);
  }

  sql<Row>(text: string, values?: unknown[]): Promise<Row[]> {
    return query(this.#database.url, text, values);
  }
}
