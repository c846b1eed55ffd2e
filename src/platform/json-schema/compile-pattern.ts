const POSIX_CLASSES: Record<string, string> = {
  alpha: 'A-Za-z',
  alnum: 'A-Za-z0-9',
  digit: '0-9',
  xdigit: '0-9A-Fa-f',
  lower: 'a-z',
  upper: 'A-Z',
  space: '\\s',
  word: '\\w',
};
const ANCHORS: Record<string, string> = { A: '^', Z: '$', z: '$' };
/** Without the flag `u`, JavaScript reads any other escaped letter as that letter, which is not what was meant. */
const FOREIGN_ESCAPE = /\\[^bBcdDfknrsStuvwWx\W\d]|\[:\w+:\]/;

/** A schema's `pattern`, which may have been written for Python, Go or PCRE. Throws if it cannot be read. */
export function compilePattern(pattern: string): RegExp {
  try {
    return new RegExp(pattern, 'u');
  } catch {
    const [inline = '', flags = ''] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
    return compileLeniently(translate(pattern.slice(inline.length)), flags);
  }
}

function compileLeniently(source: string, flags: string): RegExp {
  try {
    return new RegExp(source, `${flags}u`);
  } catch (error) {
    if (FOREIGN_ESCAPE.test(source.replaceAll('\\\\', ''))) throw error;
    return new RegExp(source, flags);
  }
}

function translate(pattern: string): string {
  return pattern.replace(/\\[dsw]-|\\.|\(\?P<|\[:\w+:\]/gsu, (found) => {
    if (found === '(?P<') return '(?<';
    if (found.startsWith('[')) return POSIX_CLASSES[found.slice(2, -2)] ?? found;
    if (/^\\[dsw]-/.test(found)) return `${found.slice(0, 2)}\\x2d`;
    const escaped = found.slice(1);
    if (/[A-Za-z\d]/.test(escaped)) return ANCHORS[escaped] ?? found;
    return escaped > '\x7f' ? escaped : `\\x${escaped.charCodeAt(0).toString(16).padStart(2, '0')}`;
  });
}
