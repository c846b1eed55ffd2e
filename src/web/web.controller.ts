import { Controller, Get, Next, Param, Req, Res } from '@nestjs/common';
import type { NextFunction, Request, Response } from 'express';
import { fileURLToPath } from 'node:url';
import { Public } from '../auth/index.js';
import { Settings } from '../platform/index.js';
import { type PageName, renderPage } from './render-page.js';

const BUNDLES = fileURLToPath(new URL('public', import.meta.url));

/** Public, because a browser cannot send a token with a page's address. The pages hold no data. */
@Public()
@Controller()
export class WebController {
  constructor(private readonly settings: Settings) {}

  @Get()
  console(@Res() response: Response): void {
    this.send('console', response);
  }

  @Get('graphql')
  playground(@Req() request: Request, @Res() response: Response, @Next() next: NextFunction): void {
    const fromBrowser = request.headers.accept?.includes('text/html') && !('query' in request.query);
    if (!fromBrowser) next();
    else if (request.path.endsWith('/')) response.redirect('../graphql');
    else this.send('playground', response);
  }

  @Get('web/:file')
  bundle(@Param('file') file: string, @Res() response: Response, @Next() next: NextFunction): void {
    response.sendFile(file, { root: BUNDLES }, (error) => error && !response.headersSent && next());
  }

  private send(page: PageName, response: Response): void {
    const { headers, html } = renderPage(page, this.settings.publicUrl);
    response.set(headers).send(html);
  }
}
