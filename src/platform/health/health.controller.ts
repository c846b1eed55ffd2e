import { Controller, Get, Header, HttpStatus, Res } from '@nestjs/common';
import type { Response } from 'express';
import { Public } from '../http/gate.js';
import { Readiness } from './readiness.js';

@Public()
@Controller()
export class HealthController {
  constructor(private readonly readiness: Readiness) {}

  @Get('healthz')
  @Header('Cache-Control', 'no-store')
  alive() {
    return { status: 'ok' };
  }

  @Get('readyz')
  @Header('Cache-Control', 'no-store')
  async ready(@Res({ passthrough: true }) response: Response) {
    const parts = await this.readiness.probe();
    if (Object.values(parts).every((state) => state === 'ok')) return { status: 'ok', parts };
    response.status(HttpStatus.SERVICE_UNAVAILABLE);
    return { status: 'unavailable', parts };
  }
}
