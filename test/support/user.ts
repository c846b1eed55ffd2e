import { randomUUID } from 'node:crypto';
import supertest from 'supertest';
import { APPROVAL, CALENDAR_EVENT, CARD, EVENT, MESSAGE, RUN } from './fields.js';
import { Refusal } from './refusal.js';
import { Subscription } from './subscription.js';
import { tokenWith } from './token.js';
import { until } from './until.js';

export interface UserOptions {
  userId?: string;
  admin?: boolean;
  /** Added to the token, for a config whose `identify` reads them. */
  claims?: Record<string, unknown>;
}

type Variables = Record<string, unknown>;
type RunRef = { id: string };
type PausedRun = RunRef & { approvals: { id: string; status: string }[] };

const ENDED = ['COMPLETED', 'FAILED', 'CANCELLED'];

/** Someone using the public API. A GraphQL error rejects with a `Refusal`. */
export class User {
  readonly id: string;
  readonly token: string;

  constructor(
    private readonly server: { url: string },
    private readonly options: UserOptions = {},
  ) {
    this.id = options.userId ?? `user-${randomUUID()}`;
    this.token = tokenWith({ sub: this.id, scope: options.admin ? 'tercet:admin' : undefined, ...options.claims });
  }

  /** The same person, through another process. */
  on(server: { url: string }): User {
    return new User(server, { ...this.options, userId: this.id });
  }

  get(path: string) {
    return supertest(this.server.url).get(path).auth(this.token, { type: 'bearer' });
  }

  post(path: string) {
    return supertest(this.server.url).post(path).auth(this.token, { type: 'bearer' });
  }

  /** The response's `data`. */
  async gql(query: string, variables: Variables = {}) {
    const { body, status, text } = await this.post('/graphql').send({ query, variables });
    if (body.errors) throw new Refusal(body.errors);
    if (!body.data) throw new Refusal([{ message: `${status} ${text}`, extensions: { code: body.code } }]);
    return body.data;
  }

  subscribe(query: string, variables: Variables = {}): Subscription {
    return new Subscription(this.server.url, `Bearer ${this.token}`, { query, variables });
  }

  /** `input` is the rest of `StartRunInput`. */
  async send(text: string, input: Variables = {}) {
    const mutation = 'mutation ($input: StartRunInput!) { startRun(input: $input) { id sessionId requestId status } }';
    return (await this.gql(mutation, { input: { text, ...input } })).startRun;
  }

  async sendUntilPaused(text: string, input?: Variables) {
    return this.waitForPause(await this.send(text, input));
  }

  async sendUntilEnd(text: string, input?: Variables) {
    return this.waitForEnd(await this.send(text, input));
  }

  /** Approves all that was pending when `run` was read. */
  approve(run: PausedRun, editedArgs?: unknown) {
    return this.decidePending(run, { approve: true, editedArgs });
  }

  reject(run: PausedRun, reason?: string) {
    return this.decidePending(run, { approve: false, reason });
  }

  async decide({ id }: RunRef, decisions: Variables[]) {
    const mutation = 'mutation ($input: ResumeRunInput!) { resumeRun(input: $input) { id sessionId status } }';
    return (await this.gql(mutation, { input: { runId: id, decisions } })).resumeRun;
  }

  async cancel({ id }: RunRef) {
    return (await this.gql(`mutation ($id: ID!) { cancelRun(runId: $id) { ${RUN} } }`, { id })).cancelRun;
  }

  async retry({ id }: RunRef) {
    return (await this.gql('mutation ($id: ID!) { retryRun(runId: $id) { id sessionId status } }', { id })).retryRun;
  }

  async regenerate({ id }: RunRef) {
    return (await this.gql('mutation ($id: ID!) { regenerate(runId: $id) { id sessionId status } }', { id }))
      .regenerate;
  }

  async press({ id }: { id: string }, key: string) {
    const mutation = `mutation ($id: ID!, $key: String!) { performCardAction(toolCallId: $id, key: $key) { ${CARD} } }`;
    return (await this.gql(mutation, { id, key })).performCardAction;
  }

  async deleteSession(id: string) {
    return (await this.gql('mutation ($id: ID!) { deleteSession(id: $id) }', { id })).deleteSession;
  }

  async run({ id }: RunRef) {
    return (await this.gql(`query ($id: ID!) { run(id: $id) { ${RUN} } }`, { id })).run;
  }

  /** With its newest 200 messages, in `messages.nodes`. */
  async session(id: string) {
    const fields = `id title eventCursor activeRun { id status } messages(last: 200) { nodes { ${MESSAGE} } }`;
    return (await this.gql(`query ($id: ID!) { session(id: $id) { ${fields} } }`, { id })).session;
  }

  async pendingApprovals() {
    return (await this.gql(`{ pendingApprovals { ${APPROVAL} } }`)).pendingApprovals;
  }

  /** By default from before the tests' fixed dates to two years ahead. */
  async calendar(from = '2026-11-01T00:00:00Z', to = daysFromNow(730)) {
    const query = `query ($from: DateTime!, $to: DateTime!) { calendarEvents(from: $from, to: $to) { ${CALENDAR_EVENT} } }`;
    return (await this.gql(query, { from, to })).calendarEvents;
  }

  /** The whole run, once it has one of these statuses. Fails at once if it ends with another. */
  async waitForStatus({ id }: RunRef, ...statuses: string[]) {
    let seen: { status: string };
    const what = () => `run ${id} to be ${statuses.join(' or ')}; it is ${JSON.stringify(seen)}`;
    const reached = async () => {
      seen = (await this.gql('query ($id: ID!) { run(id: $id) { status error { code message } } }', { id })).run;
      if (statuses.includes(seen?.status)) return true;
      if (!seen || ENDED.includes(seen.status)) throw new Error(`Expected ${what()}`);
      return false;
    };
    await until(reached, { what });
    return this.run({ id });
  }

  waitForPause(run: RunRef) {
    return this.waitForStatus(run, 'AWAITING_APPROVAL');
  }

  waitForEnd(run: RunRef) {
    return this.waitForStatus(run, ...ENDED);
  }

  follow({ id }: RunRef, after = 0): Subscription {
    const query = `subscription ($id: ID!, $after: Int!) { runEvents(runId: $id, after: $after) { ${EVENT} } }`;
    return this.subscribe(query, { id, after });
  }

  followSession(id: string, after?: number): Subscription {
    const query = `subscription ($id: ID!, $after: Int) { sessionEvents(sessionId: $id, after: $after) { ${EVENT} } }`;
    return this.subscribe(query, { id, after });
  }

  /** All the run's events, once it has ended. */
  events(run: RunRef, after?: number) {
    return this.follow(run, after).all();
  }

  private decidePending(run: PausedRun, decision: Variables) {
    const pending = run.approvals.filter(({ status }) => status === 'PENDING');
    return this.decide(
      run,
      pending.map(({ id }) => ({ approvalId: id, ...decision })),
    );
  }
}

function daysFromNow(days: number): string {
  return new Date(Date.now() + days * 86_400_000).toISOString();
}
