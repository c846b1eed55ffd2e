import { randomUUID } from 'node:crypto';
import { HttpAgent, type RunAgentParameters } from '@ag-ui/client';
import { expect } from '@jest/globals';
import { EventStream } from './event-stream.js';
import type { User } from './user.js';

export const said = (content: unknown, id: string = randomUUID()) => ({ id, role: 'user', content });

/** A conversation through the stock `HttpAgent`, with checks for what that client lets pass. */
export class Thread {
  readonly agent: HttpAgent;
  /** That of the newest request. */
  stream!: EventStream;

  constructor(
    private readonly server: { url: string },
    readonly user: User,
    readonly id: string = randomUUID(),
  ) {
    this.agent = new HttpAgent({
      url: `${server.url}/v1/agent/ag-ui`,
      threadId: id,
      headers: { authorization: `Bearer ${user.token}` },
      fetch: async (url, init) => {
        const response = await fetch(url, init);
        if (response.ok) this.stream = new EventStream(response.clone());
        return response;
      },
    });
  }

  /** Tercet's own ids for the newest request's session and run. */
  get run(): { id: string; sessionId: string } {
    const { runId, sessionId } = this.stream.events[0].metadata;
    return { id: runId, sessionId };
  }

  say(content: unknown, parameters?: RunAgentParameters) {
    this.agent.addMessage(said(content));
    return this.go(parameters);
  }

  /** Answers every open interrupt in the same way. */
  resolve(payload: object) {
    return this.go({
      resume: this.agent.pendingInterrupts.map(({ id }) => ({ interruptId: id, status: 'resolved', payload })),
    });
  }

  /** Resolves with the last event. */
  async go(parameters: RunAgentParameters = {}) {
    const runId = randomUUID();
    await this.agent.runAgent({ ...parameters, runId });
    const last = checkRun(await this.stream.end(), this.id, runId);
    const calls = this.agent.messages.flatMap(({ toolCalls = [] }) => toolCalls.map(({ id }) => id));
    const results = this.agent.messages.filter(({ role }) => role === 'tool').map(({ toolCallId }) => toolCallId);
    expect(calls).toEqual(expect.arrayContaining(results));
    return last;
  }

  /** A request made by hand, for what the stock client would not send. */
  open(input: object, path = '/v1/agent/ag-ui'): Promise<EventStream> {
    return EventStream.open(this.server.url + path, this.user, { body: { threadId: this.id, runId: 'raw', ...input } });
  }

  /** The same, to its last event. */
  async post(input: object) {
    return checkRun(await (await this.open(input)).end(), this.id, 'raw');
  }

  /** The messages that a client would get after a reload. */
  async reloaded() {
    const stream = await this.open({}, '/v1/copilotkit/agent/default/connect');
    checkRun(await stream.end(), this.id, 'raw');
    return (await stream.waitFor('MESSAGES_SNAPSHOT')).messages;
  }
}

/** One stream is one run under the request's ids. Returns its last event. */
export function checkRun({ events }: EventStream, threadId: string, runId: string) {
  const last = events.at(-1);
  expect(events.filter(({ type }) => type.startsWith('RUN_') || type === 'CUSTOM')).toEqual([events[0], last]);
  expect(events[0]).toMatchObject({ type: 'RUN_STARTED', threadId, runId, protocolVersion: '1.0' });
  if (last.type !== 'RUN_ERROR') expect(last).toMatchObject({ type: 'RUN_FINISHED', threadId, runId });
  return last;
}
