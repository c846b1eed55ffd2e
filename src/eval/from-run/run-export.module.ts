import { Module } from '@nestjs/common';
import { StorageModule } from '../../storage/index.js';
import { RunExport } from './run-export.js';
import { RunExportResolver } from './run-export.resolver.js';

@Module({ imports: [StorageModule], providers: [RunExport, RunExportResolver] })
export class RunExportModule {}
