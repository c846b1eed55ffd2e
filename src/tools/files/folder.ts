import { readdir, realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { ToolError } from '../tool-error.js';

/** Named in a listing, but entered only when asked for. */
const NOT_ENTERED = ['.git', 'node_modules'];
const MOST_LISTED = 500;
const MOST_VISITED = 50_000;

export interface Place {
  /** With every link followed. */
  real: string;
  /** From the root, with forward slashes. */
  path: string;
}

/** A root that no path can leave. */
export class Folder {
  private constructor(private readonly root: string) {}

  static async open(root: string): Promise<Folder> {
    return new Folder(await realpath(root));
  }

  /** The place need not exist. */
  async locate(given: string): Promise<Place> {
    const real = await followLinks(resolve(this.root, given));
    const path = relative(this.root, real).split(sep).join('/');
    if (path === '..' || path.startsWith('../') || isAbsolute(path)) {
      throw new ToolError(`"${given}" is outside the folder that the file tools may use.`);
    }
    return { real, path: path || '.' };
  }

  /** Nearest first, so that a cut listing still shows the top. A folder ends in a slash; links are not followed. */
  async list(
    start: Place,
    options: { recursive: boolean; signal: AbortSignal; wanted?: (pathFromStart: string) => boolean },
  ): Promise<{ entries: string[]; truncated: boolean }> {
    const { recursive, signal, wanted = () => true } = options;
    const prefix = start.path === '.' ? '' : `${start.path}/`;
    const entries: string[] = [];
    const folders = [''];
    let visited = 0;
    for (const folder of folders) {
      signal.throwIfAborted();
      const children = await readdir(join(start.real, folder), { withFileTypes: true }).catch((error: unknown) => {
        if (folder === '') throw error;
        return [];
      });
      for (const child of children.sort((a, b) => (a.name < b.name ? -1 : 1))) {
        const path = `${folder}${child.name}${child.isDirectory() ? '/' : ''}`;
        if (++visited > MOST_VISITED || (wanted(path) && entries.push(prefix + path) > MOST_LISTED)) {
          return { entries: entries.slice(0, MOST_LISTED).sort(), truncated: true };
        }
        if (recursive && child.isDirectory() && !NOT_ENTERED.includes(child.name)) folders.push(path);
      }
    }
    return { entries: entries.sort(), truncated: false };
  }
}

/** A link to nothing stays in the path, and nothing can be read or created through it. */
async function followLinks(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if (dirname(path) === path) throw error;
    return join(await followLinks(dirname(path)), basename(path));
  }
}
