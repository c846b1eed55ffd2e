import { isDeepStrictEqual } from 'node:util';
import type { CallToolResult } from '@modelcontextprotocol/client';
import { beginningOf, parseLossless } from '../../platform/index.js';
import { ToolError } from '../tool-error.js';

type Block = CallToolResult['content'][number];

const ERROR_CHARS = 2000;
const MOST_IMAGES = 10;

export interface McpResult {
  /** Always wrapped, so that a server cannot pass its result off as a card with links of its choosing. */
  data: { result: unknown; text?: string };
  /** In base64. */
  images: string[];
}

/** Takes a result as `readMessage` leaves it. Throws a `ToolError` if the server marked it as an error. */
export function readResult({ content, structuredContent, isError }: CallToolResult): McpResult {
  const shown = isError ? [] : content.filter(imageIn).slice(0, MOST_IMAGES);
  const images = shown.flatMap((block) => imageIn(block) ?? []);
  const texts = content.map((block) => (shown.includes(block) ? `[image ${shown.indexOf(block) + 1}]` : textOf(block)));

  const structure = withoutImages((structuredContent as { value: unknown } | undefined)?.value, images);
  const text = texts.filter((one) => structure === undefined || !repeats(one, structure)).join('\n');
  if (isError) {
    const parts = [text, JSON.stringify(structure)].filter(Boolean).map((part) => beginningOf(part, ERROR_CHARS));
    throw new ToolError(parts.join('\n') || 'The MCP server reported an error.');
  }
  return { data: structure === undefined ? { result: text } : { result: structure, ...(text && { text }) }, images };
}

function imageIn(block: Block): string | undefined {
  if (block.type === 'image') return block.data;
  const resource = block.type === 'resource' ? block.resource : undefined;
  return resource?.mimeType?.startsWith('image/') && 'blob' in resource ? resource.blob : undefined;
}

function textOf(block: Block): string {
  if (block.type === 'text') return block.text;
  if (block.type === 'resource_link') return block.uri;
  if (block.type !== 'resource') return `[${block.mimeType} left out]`;
  return 'text' in block.resource ? block.resource.text : `[${block.resource.uri} left out]`;
}

/** Servers are asked to repeat the structure as text, and many put their text into a structure with one field. */
function repeats(text: string, structure: unknown): boolean {
  const fields: unknown[] = Object.values(structure as object);
  const forms = fields.length === 1 ? [structure, ...fields, ...fields.flat()] : [structure];
  if (forms.includes(text)) return true;
  try {
    const value = parseLossless(text);
    return forms.some((form) => isDeepStrictEqual(form, value));
  } catch {
    return false;
  }
}

/** A structure that repeats the content would give the model each image once more, as text. */
function withoutImages(structure: unknown, images: string[]): unknown {
  if (structure === undefined || images.length === 0) return structure;
  const replace = (_key: string, value: unknown) => {
    const number = typeof value === 'string' && value ? images.indexOf(value) + 1 : 0;
    return number > 0 ? `[image ${number}]` : value;
  };
  return JSON.parse(JSON.stringify(structure, replace));
}
