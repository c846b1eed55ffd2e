import { badInput, beginningOf, quoted, storableText } from '../../platform/index.js';

const KEY_CHARS = 500;
const TITLE_CHARS = 300;
const URL_CHARS = 2000;

interface Labels {
  key: string;
  title: string;
  url: string | null;
}

/** A long title is cut. A key is never changed, which could make two into one. */
export function checkLabels({ key, title, url }: Labels): Labels {
  if (key.trim() === '' || key.length > KEY_CHARS || storableText(key) !== key) {
    throw badInput(`key must be 1 to ${KEY_CHARS} characters of ordinary text, but is ${quoted(key)}.`);
  }
  if (url !== null && !isLink(url)) {
    throw badInput(
      `url must be an http or https address, or a path that begins with /, of at most ${URL_CHARS} characters.`,
    );
  }
  return { key, title: beginningOf(storableText(title).trim() || key, TITLE_CHARS), url };
}

/** Clients make a link of it, so it must not be a script. */
function isLink(url: string): boolean {
  return (
    url.length <= URL_CHARS &&
    /^(?:https?:\/\/|\/)/i.test(url) &&
    storableText(url) === url &&
    URL.canParse(url, 'http://base')
  );
}
