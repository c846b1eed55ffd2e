import type { ChatModel, ChatOptions, ChatReply, ChatRequest } from '../chat.js';
import { ProviderFault } from '../provider/provider-fault.js';
import { AnswerFilter } from './answer-filter.js';

/** One try at a model, read by the request's `rules`. It sits inside the retries, as a reply with nothing left is a failed try. */
export class FilteredModel implements ChatModel {
  readonly name: string;

  constructor(private readonly model: ChatModel) {
    this.name = model.name;
  }

  async reply(request: ChatRequest, options: ChatOptions): Promise<ChatReply> {
    const { rules } = request;
    if (!rules) return this.model.reply(request, options);

    const filter = new AnswerFilter(rules);
    const show = (text: string) => {
      if (text) options.onText?.(text);
    };
    const reply = await this.model.reply(request, { ...options, onText: (delta) => show(filter.push(delta)) });
    show(filter.end());

    const written = !filter.text && reply.calls.length === 0 && !reply.truncated && meansWrittenCalls(request);
    const calls = written ? filter.calls.filter(({ problem }) => !problem) : reply.calls;
    if (!filter.text && calls.length === 0 && !rules.mayBeEmpty) {
      throw new ProviderFault('empty', reply.truncated ? CUT_BEFORE_ANSWER : 'the reply held no answer and no call');
    }
    return { ...reply, text: filter.text, calls, replay: written ? null : reply.replay };
  }
}

const CUT_BEFORE_ANSWER = 'the length limit ended the reply before its answer began; raise maxTokens';

/** A model that has just made a call in the proper way knows how, so what it writes as text is only talk of a call. */
function meansWrittenCalls({ functions, messages }: ChatRequest): boolean {
  const previous = messages.findLast(({ role }) => role !== 'tool');
  return functions.length > 0 && !(previous?.role === 'assistant' && previous.calls?.length && previous.replay);
}
