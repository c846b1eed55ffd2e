import { Parent, ResolveField, Resolver } from '@nestjs/graphql';
import type { Attachment } from '../../storage/index.js';
import type { Message } from '../entities/message.entity.js';
import type { Source } from '../entities/passage.js';
import type { Run } from '../entities/run.entity.js';
import type { ToolCall } from '../entities/tool-call.entity.js';
import { Loaders } from './loaders.js';

@Resolver('Message')
export class MessagesResolver {
  constructor(private readonly loaders: Loaders) {}

  @ResolveField()
  run(@Parent() message: Message): Promise<Run> {
    return this.loaders.run.load(message.runId);
  }

  @ResolveField()
  truncated(@Parent() message: Message): boolean {
    return message.truncated ?? false;
  }

  @ResolveField()
  sources(@Parent() message: Message): Source[] {
    return message.sources ?? [];
  }

  @ResolveField()
  async toolCalls(@Parent() message: Message): Promise<ToolCall[]> {
    return (await this.loaders.callsOfRun.load(message.runId)).filter((call) => call.messageId === message.id);
  }

  @ResolveField()
  attachments(@Parent() { attachmentIds }: Message): Promise<Attachment[]> {
    return Promise.all((attachmentIds ?? []).map((id) => this.loaders.attachment.load(id)));
  }
}
