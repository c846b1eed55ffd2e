import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from '@jest/globals';
import { repoRoot } from './support/index.js';
import { PAGES, tokensOf } from './support/manual/pages.js';

const SHIPPED = ['README.md', 'LICENSE', ...JSON.parse(readFileSync(join(repoRoot, 'package.json'), 'utf8')).files];

const anchorsOf = (page: string) =>
  tokensOf(page, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

/** With the paths from the repository's root. */
function linksOf(page: string) {
  return [...tokensOf(page, 'link'), ...tokensOf(page, 'image')]
    .filter(({ href }) => !href.startsWith('http'))
    .map(({ href }) => href.split('#'))
    .map(([path, anchor]) => ({ page, target: path ? join(dirname(page), path) : page, anchor }));
}

it('has no link that is broken, in the repository or in the package', () => {
  const isShipped = (path: string) => SHIPPED.some((entry) => `${path}/`.startsWith(`${entry}/`));
  const works = ({ target, anchor }) =>
    existsSync(join(repoRoot, target)) && isShipped(target) && (!anchor || anchorsOf(target).includes(anchor));

  expect([...PAGES, 'CONTRIBUTING.md'].flatMap(linksOf).filter((link) => !works(link))).toEqual([]);
});

it('lists every page in its contents', () => {
  const listed = ['docs/README.md', ...linksOf('docs/README.md').map(({ target }) => target)];

  expect(PAGES.filter((page) => page.startsWith('docs/') && !listed.includes(page))).toEqual([]);
});
