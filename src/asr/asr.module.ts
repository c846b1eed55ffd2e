import { Module } from '@nestjs/common';
import { StorageModule } from '../storage/index.js';
import { AsrController } from './asr.controller.js';
import { AsrResolver } from './asr.resolver.js';
import { AsrService } from './asr.service.js';
import { Transcriber } from './transcriber.js';

@Module({
  imports: [StorageModule],
  controllers: [AsrController],
  providers: [Transcriber, AsrService, AsrResolver],
  exports: [Transcriber, AsrService],
})
export class AsrModule {}
