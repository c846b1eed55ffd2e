import { createHash } from 'node:crypto';

const NAME_CHARS = 64;
const SERVER_CHARS = 24;

/** What the names of all a server's tools begin with. */
export function prefixOf(server: string): string {
  return `${safe(server)
    .replace(/^(?![a-z_])/i, '_')
    .slice(0, SERVER_CHARS)}__`;
}

/** A name that every provider accepts. A hash keeps it apart where it had to be cut, or would fall on a sibling's. */
export function localName(server: string, tool: string, siblings: string[]): string {
  const name = prefixOf(server) + safe(tool);
  const clashes = safe(tool) !== tool && siblings.some((other) => other !== tool && safe(other) === safe(tool));
  if (name.length <= NAME_CHARS && !clashes) return name;
  return `${name.slice(0, NAME_CHARS - 9)}_${createHash('sha256').update(tool).digest('hex').slice(0, 8)}`;
}

function safe(name: string): string {
  return name.replace(/[^\w-]/g, '_');
}
