import { Module } from '@nestjs/common';
import { AsrModule } from '../../asr/index.js';
import { ThreadsModule } from '../threads/threads.module.js';
import { AgUiController } from './ag-ui.controller.js';
import { AgUiService } from './ag-ui.service.js';
import { CopilotKitController } from './copilotkit.controller.js';
import { PauseAnswers } from './input/pause-answers.js';
import { ThreadFollower } from './output/thread-follower.js';

@Module({
  imports: [ThreadsModule, AsrModule],
  controllers: [AgUiController, CopilotKitController],
  providers: [AgUiService, PauseAnswers, ThreadFollower],
})
export class AgUiModule {}
