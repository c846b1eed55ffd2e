import { Args, Mutation, Resolver } from '@nestjs/graphql';
import { type Caller, CurrentCaller } from '../auth/index.js';
import type { Schema } from '../platform/index.js';
import { AsrService } from './asr.service.js';

@Resolver()
export class AsrResolver {
  constructor(private readonly asr: AsrService) {}

  @Mutation()
  async transcribe(
    @CurrentCaller() caller: Caller,
    @Args() { attachmentId, language }: Schema.MutationTranscribeArgs,
  ): Promise<Schema.Transcription> {
    return { transcript: await this.asr.transcribeOwn(caller, attachmentId, language) };
  }
}
