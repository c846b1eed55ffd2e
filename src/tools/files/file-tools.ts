import pLimit from 'p-limit';
import { z } from 'zod';
import type { Card } from '../card.js';
import type { ToolContext } from '../tool-context.js';
import { defineTool, type ToolDefinition } from '../tool-definition.js';
import { ToolError } from '../tool-error.js';
import { contentCard, createPreview, doneCard, editPreview, listCard } from './file-cards.js';
import type { FilesConfig } from './files-config.js';
import { Folder, type Place } from './folder.js';
import { assertAbsent, createTextFile, editedBytes, readTextFile, replaceTextFile } from './text-file.js';

const path = z
  .string()
  .max(1024)
  .regex(/^[^\0]*$/, 'must not hold a null character');
const filePath = path.min(1).describe('Relative to the working folder.');
const directoryPath = path.optional().describe('Relative to the working folder, which is the default.');
const edit = z.object({
  line_number: z.int().min(1).describe('The line in which original_text begins, before any of these edits.'),
  original_text: z.string().describe('The exact text to replace, without the line number. It may span lines.'),
  new_text: z.string(),
});

/** Refusals by the file system, after which nothing has been written. */
const REFUSALS: Record<string, string> = {
  ENOENT: 'does not exist',
  ENOTDIR: 'is not a folder, or lies under a file',
  EEXIST: 'already exists, or lies under a file',
  EACCES: 'may not be used: permission denied',
  EPERM: 'may not be used: permission denied',
  EROFS: 'is on a read-only disk',
  ELOOP: 'is a link that leads to itself',
  ENAMETOOLONG: 'is too long a name',
};

export function fileTools({ root }: FilesConfig): ToolDefinition[] {
  // Two edits that read the same text would otherwise keep only one of the changes.
  const oneAtATime = pLimit(1);

  async function at(given = '.', context: ToolContext, work: (place: Place, folder: Folder) => Promise<Card>) {
    const folder = await Folder.open(typeof root === 'string' ? root : await root(context)).catch((cause: unknown) => {
      throw new ToolError('The working folder cannot be opened.', { cause });
    });
    try {
      return await work(await folder.locate(given), folder);
    } catch (cause) {
      const refusal = REFUSALS[(cause as NodeJS.ErrnoException).code ?? ''];
      throw refusal ? new ToolError(`"${given}" ${refusal}.`, { cause }) : cause;
    }
  }

  return [
    defineTool({
      name: 'list_files',
      description: 'List the files and folders in a folder. A folder ends in "/".',
      input: z.object({ directory_path: directoryPath, recursive: z.boolean().optional() }),
      effect: 'read',
      execute: ({ directory_path, recursive = false }, context) =>
        at(directory_path, context, async (place, folder) =>
          listCard(place.path, await folder.list(place, { recursive, signal: context.signal })),
        ),
    }),
    defineTool({
      name: 'find_files',
      description: 'Find files by name, at any depth, with a pattern such as "*.ts" or "src/**/index.*".',
      input: z.object({ pattern: z.string().min(1).max(200), directory_path: directoryPath }),
      effect: 'read',
      execute: ({ pattern, directory_path }, context) =>
        at(directory_path, context, async (place, folder) => {
          const wanted = await matcherFor(pattern);
          return listCard(place.path, await folder.list(place, { recursive: true, signal: context.signal, wanted }));
        }),
    }),
    defineTool({
      name: 'read_file',
      description: 'Read a text file. Each line is shown after its number and "| ", which are not in the file.',
      input: z.object({ file_path: filePath }),
      effect: 'read',
      untrusted: true,
      execute: ({ file_path }, context) =>
        at(file_path, context, async (place) => contentCard(place.path, (await readTextFile(place)).text)),
    }),
    defineTool({
      name: 'create_file',
      description: 'Create a text file, and any folders above it. It never overwrites.',
      input: z.object({ file_path: filePath.regex(/[^/]$/, 'must name a file'), content: z.string() }),
      effect: 'external',
      preview: ({ file_path, content }, context) =>
        at(file_path, context, async (place) => {
          await assertAbsent(place);
          return createPreview(place.path, content);
        }),
      execute: ({ file_path, content }, context) =>
        at(file_path, context, async (place) => {
          await assertAbsent(place);
          await createTextFile(place, content);
          return doneCard(place.path, 'create');
        }),
    }),
    defineTool({
      name: 'edit_file',
      description: 'Replace text in a file that you have read. Either all the edits are made, or none.',
      input: z.object({ file_path: filePath, edits: z.array(edit).min(1).max(500) }),
      effect: 'external',
      // A refusal quotes the line that did not match.
      untrusted: true,
      preview: ({ file_path, edits }, context) =>
        at(file_path, context, async (place) => {
          editedBytes(await readTextFile(place), edits);
          return editPreview(place.path, edits);
        }),
      execute: ({ file_path, edits }, context) =>
        at(file_path, context, async (place) => {
          await oneAtATime(async () => {
            const file = await readTextFile(place);
            await replaceTextFile(place, editedBytes(file, edits), file.mode);
          });
          return doneCard(place.path, 'edit');
        }),
    }),
  ];
}

async function matcherFor(pattern: string): Promise<(path: string) => boolean> {
  // Matching takes time that grows with each star, and a parenthesis would begin a regular expression.
  if (pattern.split(/\*+/).length > 6) throw new ToolError('pattern may have at most five wildcards.');
  const { default: picomatch } = await import('picomatch');
  const glob = pattern.replace(/\\(?=.)/g, '/').replace(/[()|+]/g, '\\$&');
  const matches = picomatch(glob, { dot: true, nocase: true, noextglob: true, basename: !glob.includes('/') });
  return (candidate) => !candidate.endsWith('/') && matches(candidate);
}
