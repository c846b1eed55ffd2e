import { Controller, Get, Logger, Query, Res } from '@nestjs/common';
import { stringify } from 'csv-stringify';
import type { Response } from 'express';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { AdminOnly, type Caller, CurrentCaller } from '../auth/index.js';
import { instant, parseInput, type Schema } from '../platform/index.js';
import { Reports } from './reports.js';

const PAGE = 1000;

const time = z
  .union([z.iso.date().transform((day) => new Date(day)), instant], 'must be a date or a time, such as 2027-01-31')

  .optional();
const usageQuery = z.strictObject({
  from: time,
  to: time,
  groupBy: z
    .string()
    .default('DAY,TENANT,USER,AGENT,MODEL')
    .transform((list) => list.split(','))
    .pipe(z.array(z.enum(['TENANT', 'USER', 'AGENT', 'MODEL', 'DAY']))),
});

const USAGE_COLUMNS: (keyof Schema.UsageRow)[] = [
  'day',
  'tenantId',
  'userId',
  'agent',
  'model',
  'requests',
  'estimatedRequests',
  'inputTokens',
  'outputTokens',
  'cachedInputTokens',
  'audioMs',
  'cost',
];
const AUDIT_LOG_COLUMNS: (keyof Schema.AuditEntry)[] = [
  'at',
  'actor',
  'action',
  'tenantId',
  'userId',
  'toolName',
  'runId',
  'toolCallId',
];

@AdminOnly()
@Controller('v1/admin')
export class ReportsController {
  constructor(private readonly reports: Reports) {}

  @Get('usage.csv')
  async usage(@CurrentCaller() admin: Caller, @Query() query: unknown, @Res() response: Response): Promise<void> {
    await sendCsv(response, 'usage.csv', USAGE_COLUMNS, await this.reports.usage(admin, parseInput(query, usageQuery)));
  }

  @Get('audit.csv')
  async audit(@CurrentCaller() admin: Caller, @Res() response: Response): Promise<void> {
    const { reports } = this;
    // The first page is read before the reply begins, so that a failure can still get its status.
    const first = await reports.audit(admin, PAGE);
    async function* entries() {
      for (let page = first; page.length > 0; page = await reports.audit(admin, PAGE, page.at(-1)!.id)) yield* page;
    }
    await sendCsv(response, 'audit.csv', AUDIT_LOG_COLUMNS, entries());
  }
}

/** With a byte order mark, by which Excel knows UTF-8, and with no cell that a spreadsheet would take for a formula. */
async function sendCsv(
  response: Response,
  name: string,
  columns: string[],
  rows: Iterable<object> | AsyncIterable<object>,
): Promise<void> {
  const csv = stringify({
    columns,
    header: true,
    bom: true,
    escape_formulas: true,
    record_delimiter: 'windows',
    quoted_match: /[\r\n]/,
    cast: { date: (date) => date.toISOString() },
  });
  response.attachment(name).setHeader('Cache-Control', 'no-store');
  // The status has been sent, so a failure can only cut the connection, which `pipeline` does.
  await pipeline(rows, csv, response).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ERR_STREAM_PREMATURE_CLOSE')
      new Logger('Reports').error(`${name} was cut short.`, { err: error });
  });
}
