import { setTimeout as sleep } from 'node:timers/promises';
import { ask, type Fleet, managedKey, newKey, type ToolName, use } from '../test/support/fleet/index.js';
import { type Server, until, type User } from '../test/support/index.js';
import { Client, type Followed } from './client.js';
import type { Errand } from './plan.js';

export const ALLOWED_CALLS = 2;
const CALLS_AGAINST_ALLOWANCE = 4;

const SCHEDULE = 'mutation ($input: CreateScheduleInput!) { createSchedule(input: $input) { sessionId } }';
const DECIDE = 'mutation ($id: ID!) { decideApproval(input: { approvalId: $id, approve: true }) { id } }';

/** A message that was accepted, in a session of its own. It asks for at most one call, which is known by its key. */
export interface Sent extends Followed {
  key: string;
  tool: string | undefined;
  text: string;
  /** Its own, and any follow-up. */
  turns: number;
  /** Nobody approved it, so it may take effect only through this user's allowance. */
  againstAllowanceOf?: string;
  /** The results that its callback took. */
  callbacksTaken?: number;
}

type Call = Pick<Sent, 'key' | 'tool' | 'text'>;

/** What one user does. */
export class ErrandRunner {
  readonly sent: Sent[] = [];
  /** Why it gave up, if it did. */
  failure: unknown;
  private readonly client: Client;

  constructor(
    private readonly errand: Errand,
    private readonly world: { fleet: Fleet; apis: Server[]; onTool(pid: number): void },
  ) {
    this.client = new Client(world.apis, errand.toolMs);
  }

  async go(): Promise<void> {
    await this[this.errand.kind]().catch((error: unknown) => (this.failure = error));
  }

  async chat(): Promise<void> {
    const key = newKey();
    await this.decideAll(await this.send({ key, tool: undefined, text: `Hello ${key}` }));
  }

  async own(): Promise<void> {
    await this.decideAll(await this.send(this.call(this.errand.tool)));
  }

  async delegated(): Promise<void> {
    const call = this.call(this.errand.tool);
    await this.decideAll(await this.send({ ...call, text: ask('finance', call.text) }));
  }

  async schedule(): Promise<void> {
    const call = this.call(this.errand.tool);
    const create = async (user: User) => {
      const input = { text: call.text, at: new Date(Date.now() + 500).toISOString(), requestId: call.key };
      return ((await user.gql(SCHEDULE, { input })) as { createSchedule: Followed }).createSchedule;
    };
    await this.decideAll(this.keep(call, await this.client.persist(create)));
  }

  /** Two of them decide at once. */
  async manager(): Promise<void> {
    await this.withTask(this.call(this.errand.tool, managedKey()), async ({ events }) => {
      const id = events.find(({ card }) => card?.data.approvalId)?.card?.data.approvalId;
      const manager = () => this.world.apis[0]!.user({ claims: { roles: ['manager'] } });
      await this.client.twice((user) => user.gql(DECIDE, { id }), manager);
    });
  }

  async background(): Promise<void> {
    await this.withTask(this.call('export_rows'), async () => undefined);
  }

  /** The other system posts its result twice. */
  async callback(): Promise<void> {
    await this.withTask(this.call('start_job'), async (sent) => {
      const visit = await until(() => this.world.fleet.outside.visitsFor(sent.key)[0], { timeoutMs: 120_000 });
      const statuses = await this.client.twice(async (_user, api) => {
        const post = {
          method: 'POST',
          headers: { 'content-type': 'application/json' },
          body: JSON.stringify({ result: newKey() }),
        };
        const reply = await fetch(api.url + new URL(visit.callbackUrl!).pathname, post);
        const [{ status }, text] = [reply, await reply.text()];
        if (status >= 500) throw new Error(`The callback answered ${status}: ${text}`);
        return status;
      });
      sent.callbacksTaken = statuses.filter((status) => status === 204).length;
    });
  }

  /** More calls than the allowance covers race for it, and the user rejects those that have to ask. */
  async allowance(): Promise<void> {
    await this.decideAll(await this.send(this.call('pay')), { approve: true, standing: { maxCalls: ALLOWED_CALLS } });
    const race = async () => {
      const sent = await this.send(this.call('pay'));
      sent.againstAllowanceOf = this.client.user.id;
      await this.decideAll(sent, { approve: false });
    };
    await Promise.all(Array.from({ length: CALLS_AGAINST_ALLOWANCE }, race));
  }

  private call(tool: string, key = newKey()): Call {
    this.world.fleet.outside.on(key, ({ pid }) => {
      this.world.onTool(pid);
      return sleep(this.errand.toolMs);
    });
    return { key, tool, text: use(tool as ToolName, key) };
  }

  private async send(call: Call): Promise<Sent> {
    return this.keep(
      call,
      await this.client.persist<Followed>((user) => user.send(call.text, { requestId: call.key })),
    );
  }

  private keep(call: Call, { sessionId }: Followed): Sent {
    const sent = { ...call, sessionId, events: [], turns: 1 };
    this.sent.push(sent);
    return sent;
  }

  private async decideAll(sent: Sent, decision: object = { approve: true }): Promise<void> {
    for (;;) {
      const stop = await this.client.nextStop(sent);
      if (stop.outcome !== 'INTERRUPT') return;
      const decisions = (stop.approvals ?? []).map(({ id }) => ({ approvalId: id, ...decision }));
      await this.client.twice((user) => user.decide({ id: stop.runId }, decisions));
    }
  }

  /** The run answers at once, and a follow-up comes when its task has ended. */
  private async withTask(call: Call, meanwhile: (sent: Sent) => Promise<void>): Promise<void> {
    const sent = await this.send(call);
    await this.decideAll(sent);
    if (!sent.events.some(({ type }) => type === 'TOOL_CALL_RESULT')) return;
    sent.turns = 2;
    await meanwhile(sent);
    await this.decideAll(sent);
  }
}
