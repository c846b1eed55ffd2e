import { randomBytes } from 'node:crypto';

const TITLES = { console: 'Tercet', playground: 'Tercet playground' };

export type PageName = keyof typeof TITLES;

/** Its addresses are relative, so that it works behind a proxy that adds a path. */
export function renderPage(name: PageName, publicUrl: string): { headers: Record<string, string>; html: string } {
  const nonce = randomBytes(16).toString('base64');
  // Signed URLs begin with the public URL, which need not be the address that the browser used.
  const attachments = `'self' ${new URL(publicUrl).origin}`;
  const policy = [
    `default-src 'none'`,
    `script-src 'self'`,
    `connect-src 'self'`,
    `base-uri 'none'`,
    `form-action 'none'`,
    `frame-ancestors 'none'`,
    ...(name === 'console'
      ? [`style-src 'self'`, `img-src ${attachments}`, `media-src ${attachments}`]
      : [`style-src 'self' 'nonce-${nonce}'`, `img-src 'self' data:`, 'font-src data:']),
  ];
  return {
    headers: {
      'Content-Security-Policy': policy.join('; '),
      'Cache-Control': 'no-store',
      'Referrer-Policy': 'same-origin',
    },
    html: `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
    <title>${TITLES[name]}</title>
    <link rel="icon" href="web/icon.svg">
    <link rel="stylesheet" href="web/${name}.css">
    <script type="module" src="web/${name}.js" nonce="${nonce}"></script>
  </head>
  <body>
    <div id="root"></div>
    <noscript>This page needs JavaScript.</noscript>
  </body>
</html>
`,
  };
}
