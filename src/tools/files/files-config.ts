import type { ToolContext } from '../tool-context.js';

export interface FilesConfig {
  /** The folder that the file tools cannot leave, or a function that picks one for each call. */
  root: string | ((context: ToolContext) => string | Promise<string>);
}
