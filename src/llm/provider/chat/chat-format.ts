import type { ModelSettings } from '../../../platform/index.js';
import type { ChatRequest } from '../../chat.js';
import { OpenAiClient } from '../openai-client.js';
import type { Exchange, StreamListener, WireFormat } from '../wire-format.js';
import { ChunkReader } from './chunk-reader.js';
import { requestBody } from './request-body.js';

/** OpenAI's Chat Completions, which nearly every server speaks in a dialect of its own. */
export class ChatFormat implements WireFormat {
  readonly imagesInResults = false;
  private readonly client: OpenAiClient;

  constructor(private readonly settings: ModelSettings) {
    this.client = new OpenAiClient(settings);
  }

  async prepare(request: ChatRequest, listener: StreamListener): Promise<Exchange> {
    const body = await requestBody(request, this.settings);
    return {
      send: (signal) => this.client.open(this.client.chat.completions.create(body, { signal })),
      reader: new ChunkReader(listener),
    };
  }
}
