import { existsSync, statSync } from 'node:fs';
import type { ToolContext } from '../tool-context.js';

export interface FilesConfig {
  /** The folder that the file tools cannot leave, or a function that picks one for each call. */
  root: string | ((context: ToolContext) => string | Promise<string>);
}

export function filesFaults(files: FilesConfig): string[] {
  const root: unknown = files?.root;
  if (typeof root === 'function') return [];
  if (typeof root !== 'string' || root === '') return ['files.root must be the path of a folder, or a function.'];
  return existsSync(root) && statSync(root).isDirectory() ? [] : [`files.root is "${root}", which is not a folder.`];
}
