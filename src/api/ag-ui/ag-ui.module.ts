import { Module } from '@nestjs/common';
import { AgentModule } from '../../agent/index.js';
import { AsrModule } from '../../asr/index.js';
import { EventStreams } from '../../platform/index.js';
import { SessionsModule } from '../../sessions/index.js';
import { StorageModule } from '../../storage/index.js';
import { AgUiController } from './ag-ui.controller.js';
import { CopilotKitController } from './copilotkit.controller.js';
import { MessageSender } from './input/message-sender.js';
import { PauseAnswers } from './input/pause-answers.js';
import { ThreadFollower } from './output/thread-follower.js';
import { ThreadsService } from './threads.service.js';

@Module({
  imports: [AgentModule, SessionsModule, StorageModule, AsrModule],
  controllers: [AgUiController, CopilotKitController],
  providers: [ThreadsService, MessageSender, PauseAnswers, ThreadFollower, EventStreams],
})
export class AgUiModule {}
