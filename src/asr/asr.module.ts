import { Module } from '@nestjs/common';
import { LedgerModule } from '../ledger/index.js';
import { StorageModule } from '../storage/index.js';
import { AsrController } from './asr.controller.js';
import { AsrResolver } from './asr.resolver.js';
import { AsrService } from './asr.service.js';
import { Transcriber } from './transcriber.js';

@Module({
  imports: [StorageModule, LedgerModule],
  controllers: [AsrController],
  providers: [Transcriber, AsrService, AsrResolver],
  exports: [AsrService],
})
export class AsrModule {}
