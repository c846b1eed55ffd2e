import { Controller, Get, Param, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { escapeUTF8 } from 'entities';
import { Public } from '../../../auth/index.js';
import { HTTP_STATUS, TercetError } from '../../../platform/index.js';
import { SIGN_IN_ROUTE, SignIns } from './sign-ins.js';

const HEADERS = {
  'Cache-Control': 'no-store',
  // Both addresses hold a secret.
  'Referrer-Policy': 'no-referrer',
  'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
};

/** The two addresses that a browser visits. It cannot send a token with them, so the link and the state stand in for one. */
@Public()
@Controller(SIGN_IN_ROUTE)
export class SignInController {
  constructor(private readonly signIns: SignIns) {}

  @Get('callback')
  callback(@Req() request: Request, @Res() response: Response): Promise<void> {
    return answer(response, async () => {
      const { server, userId } = await this.signIns.complete(new URL(request.url, 'http://localhost').searchParams);
      const warning = `If that is not you, withdraw the access in your ${server} account now.`;
      const lines = [`The assistant can now use ${server} for the user ${userId}. You can close this page.`, warning];
      response.send(page(`Connected to ${server}`, lines));
    });
  }

  @Get(':id')
  open(@Param('id') id: string, @Res() response: Response): Promise<void> {
    return answer(response, async () => response.redirect(await this.signIns.open(id)));
  }
}

async function answer(response: Response, work: () => Promise<void>): Promise<void> {
  response.set(HEADERS);
  try {
    await work();
  } catch (error) {
    if (!(error instanceof TercetError)) throw error;
    response.status(HTTP_STATUS[error.code]).send(page('Not connected', [error.message]));
  }
}

function page(title: string, lines: string[]): string {
  return `<!doctype html>
<html lang="en">
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${escapeUTF8(title)}</title>
  <style>html { color-scheme: light dark; font: 1rem/1.5 system-ui; max-width: 32rem; margin: 15vh auto; padding: 1rem }</style>
  <h1>${escapeUTF8(title)}</h1>
  ${lines.map((line) => `<p>${escapeUTF8(line)}</p>`).join('')}
</html>
`;
}
