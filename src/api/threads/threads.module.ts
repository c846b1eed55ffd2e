import { Module } from '@nestjs/common';
import { AgentModule } from '../../agent/index.js';
import { EventStreams } from '../../platform/index.js';
import { SessionsModule } from '../../sessions/index.js';
import { StorageModule } from '../../storage/index.js';
import { MessageSender } from './message-sender.js';
import { Threads } from './threads.js';

/** What AG-UI and useChat have in common: their clients name the conversation and its messages, and send all of it. */
@Module({
  imports: [AgentModule, SessionsModule, StorageModule],
  providers: [Threads, MessageSender, EventStreams],
  exports: [Threads, MessageSender, EventStreams, AgentModule, SessionsModule, StorageModule],
})
export class ThreadsModule {}
