import { Module } from '@nestjs/common';
import { AgentModule } from '../agent/index.js';
import { Backlog } from './metrics/backlog.js';
import { MetricsController } from './metrics/metrics.controller.js';
import { Metrics } from './metrics/metrics.js';
import { RunObserver } from './run-observer.js';

@Module({ imports: [AgentModule], controllers: [MetricsController], providers: [RunObserver, Metrics, Backlog] })
export class TelemetryModule {}
