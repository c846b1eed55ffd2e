import { pipeline } from 'node:stream/promises';
import { Controller, Get, Logger, Param, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { Public } from '../../auth/index.js';
import { notFound, TercetError } from '../../platform/index.js';
import type { ByteRange } from '../stores/blob-store.js';
import { BlobsService } from './blobs.service.js';
import { FILES_ROUTE, SignedUrls } from './signed-urls.js';

@Controller(FILES_ROUTE)
export class FilesController {
  private readonly logger = new Logger('Storage');

  constructor(
    private readonly blobs: BlobsService,
    private readonly urls: SignedUrls,
  ) {}

  /** The signature stands in for a token, which an `<img>` cannot send. */
  @Public()
  @Get(':id')
  async download(@Param('id') id: string, @Req() request: Request, @Res() response: Response): Promise<void> {
    const secondsLeft = this.urls.check(id, request.query);
    const [blob] = await this.blobs.find([id]);
    if (!blob) throw notFound('file', id);

    const range = rangeOf(request, blob.size);
    const content = await this.blobs.open(blob, range);
    // Whatever a user or a tool put in the file, it never runs as a page of this origin.
    if (/^(?:image|audio)\//.test(blob.mimeType)) response.set('Content-Disposition', 'inline');
    else response.attachment(blob.name ?? undefined);
    response.writeHead(range ? 206 : 200, {
      'Content-Type': blob.mimeType,
      'Content-Length': range ? range.end - range.start + 1 : blob.size,
      ...(range && { 'Content-Range': `bytes ${range.start}-${range.end}/${blob.size}` }),
      'Accept-Ranges': 'bytes',
      'Cache-Control': `private, max-age=${secondsLeft}`,
      'Cross-Origin-Resource-Policy': 'cross-origin',
      'Content-Security-Policy': "sandbox; default-src 'none'",
      'X-Content-Type-Options': 'nosniff',
    });
    // The status has been sent, so a failure can only cut the connection. Most are a reader that went away.
    await pipeline(content, response).catch((error: unknown) => {
      if (error instanceof TercetError) this.logger.error(`${blob.bucket}/${blob.path}: ${error.message}`);
    });
  }
}

/** Safari plays audio only from a server that honours ranges. HTTP lets us answer an unusual one with the whole file. */
function rangeOf(request: Request, size: number): ByteRange | undefined {
  const ranges = request.range(size, { combine: true });
  return Array.isArray(ranges) && ranges.type === 'bytes' && ranges.length === 1 ? ranges[0] : undefined;
}
