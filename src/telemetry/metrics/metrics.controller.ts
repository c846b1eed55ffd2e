import { Controller, Get, Res } from '@nestjs/common';
import type { Response } from 'express';
import { Registry } from 'prom-client';
import { AdminOnly, type Caller, CurrentCaller } from '../../auth/index.js';
import { TercetError } from '../../platform/index.js';
import { Metrics } from './metrics.js';

@AdminOnly()
@Controller('metrics')
export class MetricsController {
  constructor(private readonly metrics: Metrics) {}

  @Get()
  async scrape(@CurrentCaller() caller: Caller, @Res({ passthrough: true }) response: Response): Promise<string> {
    if (caller.tenantId) {
      throw new TercetError('FORBIDDEN', 'The metrics cover every tenant, so they need an admin who has no tenant.');
    }
    const text = await this.metrics.scrape();
    response.set({ 'Content-Type': Registry.PROMETHEUS_CONTENT_TYPE, 'Cache-Control': 'no-store' });
    return text;
  }
}
