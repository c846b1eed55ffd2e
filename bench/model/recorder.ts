import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import OpenAI from 'openai';
import type { Endpoint } from './contenders.ts';
import { type Task, TASKS } from './tasks.ts';

export interface Exchange {
  request: OpenAI.ChatCompletionCreateParams;
  reply: OpenAI.ChatCompletionMessage;
  inputTokens: number;
  outputTokens: number;
}

/** Stands between every contender and the model, so that all are counted alike, with their failed tries. */
export class Recorder {
  private readonly exchanges = new Map<Task, Exchange[]>();
  private readonly failures = new Map<Task, unknown>();
  private readonly client: OpenAI;
  private readonly server = createServer((incoming, response) => void this.relay(incoming, response));

  constructor(private readonly model: Endpoint) {
    this.client = new OpenAI({ baseURL: model.baseUrl, apiKey: model.apiKey, timeout: 30 * 60_000 });
  }

  async listen(): Promise<Endpoint> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    const { port } = this.server.address() as AddressInfo;
    return { ...this.model, baseUrl: `http://127.0.0.1:${port}/v1`, apiKey: 'none' };
  }

  /** Throws if the model's server failed during the task, which says nothing about the contender. */
  take(task: Task): Exchange[] {
    if (this.failures.has(task)) throw this.failures.get(task);
    const exchanges = this.exchanges.get(task) ?? [];
    this.exchanges.delete(task);
    return exchanges;
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async relay(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const request = (await json(incoming)) as OpenAI.ChatCompletionCreateParams;
    const first = request.messages.find(({ role }) => role === 'user')?.content;
    const task = TASKS.find(({ says }) => typeof first === 'string' && first.includes(says[0]))!;
    try {
      const stream = this.client.chat.completions.stream({
        ...request,
        stream: true,
        stream_options: { include_usage: true },
      });
      const events: string[] = [];
      stream.on('chunk', (chunk) => events.push(JSON.stringify(chunk)));
      const completion = await stream.finalChatCompletion();
      if (!completion.usage) throw new Error('The server reports no usage, so its tokens cannot be counted.');

      const { prompt_tokens: inputTokens, completion_tokens: outputTokens } = completion.usage;
      const exchange = { request, reply: completion.choices[0]!.message, inputTokens, outputTokens };
      this.exchanges.set(task, [...(this.exchanges.get(task) ?? []), exchange]);
      response.setHeader('content-type', request.stream ? 'text/event-stream' : 'application/json');
      const streamed = [...events, '[DONE]'].map((data) => `data: ${data}\n\n`).join('');
      response.end(request.stream ? streamed : JSON.stringify(completion));
    } catch (error) {
      this.failures.set(task, error);
      response.writeHead(400).end();
    }
  }
}
