import { chmodSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { fitting } from '../../../test/support/card-schemas.js';
import { tempDir } from '../../../test/support/temp-dir.js';
import { DEFAULT_LIMITS } from '../../platform/index.js';
import { ToolError } from '../tool-error.js';
import { Tool } from '../tool.js';
import { applyEdits } from './apply-edits.js';
import { fileTools } from './file-tools.js';

function toolsIn(root) {
  const tools = fileTools({ root }).map((definition) => new Tool(definition, DEFAULT_LIMITS));
  const context = { sessionId: 'one', signal: new AbortController().signal };
  return async (name, args, step = 'execute') => {
    const tool = tools.find((candidate) => candidate.name === name);
    return fitting(await tool[step]((await tool.parse(args)).input, context)).data;
  };
}
const edit = (line_number, original_text, new_text) => ({ line_number, original_text, new_text });

describe('the file tools', () => {
  it('create a file with its folders, only when executed, and never overwrite it', async () => {
    const root = tempDir();
    const call = toolsIn(root);
    const args = { file_path: 'a/b/c.txt', content: 'one\ntwo\n' };

    await call('create_file', args, 'preview');
    expect(readdirSync(root)).toEqual([]);
    await call('create_file', args);

    await expect(call('create_file', { ...args, content: '' })).rejects.toThrow('already exists');
    expect(await call('read_file', { file_path: join(root, 'a/b/c.txt') })).toEqual({
      path: 'a/b/c.txt',
      content: '1| one\n2| two',
    });
  });

  it.each([
    ['UTF-8', (text) => Buffer.from(text)],
    ['UTF-8 with a BOM', (text) => Buffer.from(`\uFEFF${text}`)],
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['big-endian UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ])('keep the line ends, mode and encoding of a file in %s', async (_, saved) => {
    const root = tempDir({ 'a.txt': saved('café\r\ntwo\nthree') });
    chmodSync(join(root, 'a.txt'), 0o755);

    await toolsIn(root)('edit_file', { file_path: 'a.txt', edits: [edit(3, 'three', '$&'), edit(1, 'café', 'é\nb')] });

    expect(readFileSync(join(root, 'a.txt')).toString('hex')).toBe(saved('é\r\nb\r\ntwo\n$&').toString('hex'));
    expect(statSync(join(root, 'a.txt')).mode & 0o777).toBe(0o755);
  });

  it('keep every other byte of a file that is not Unicode, and write only ASCII into it', async () => {
    const root = tempDir({ 'a.txt': Buffer.from('café: one\r\n\xA9 two', 'latin1') });
    const change = (...edits) => toolsIn(root)('edit_file', { file_path: 'a.txt', edits });

    await change(edit(1, 'one', '1'));
    await expect(change(edit(2, 'two', 'déjà'))).rejects.toThrow('may hold only ASCII');

    expect(readFileSync(join(root, 'a.txt'), 'latin1')).toBe('café: 1\r\n\xA9 two');
  });

  it('make no edit if one does not match, and say where its text is', async () => {
    const root = tempDir({ 'a.txt': 'one\ntwo\nthree\n' });
    const edits = [edit(1, 'one', '1'), edit(2, 'three', '3')];

    await expect(toolsIn(root)('edit_file', { file_path: 'a.txt', edits })).rejects.toThrow('is at line 3');
    expect(readFileSync(join(root, 'a.txt'), 'utf8')).toBe('one\ntwo\nthree\n');
  });

  it.each([
    ['logo.png', 'binary'],
    ['missing.txt', 'does not exist'],
    ['src', 'is a folder'],
  ])('say why %s cannot be read', async (file_path, why) => {
    const call = toolsIn(tempDir({ 'logo.png': Buffer.from('89504e470d0a1a0a0000', 'hex'), 'src/a.ts': '' }));
    await expect(call('read_file', { file_path })).rejects.toThrow(why);
  });

  it('list and find, leaving out dependencies and stopping at a bound', async () => {
    const many = Object.fromEntries(Array.from({ length: 510 }, (_, n) => [`many/${n}.txt`, '']));
    const call = toolsIn(tempDir({ 'a.ts': '', 'src/b (1).ts': '', 'node_modules/x/c.ts': '', ...many }));

    expect((await call('list_files', {})).entries).toEqual(['a.ts', 'many/', 'node_modules/', 'src/']);
    expect((await call('find_files', { pattern: '*.ts' })).entries).toEqual(['a.ts', 'src/b (1).ts']);
    expect((await call('find_files', { pattern: 'src/**/b (1).*' })).entries).toEqual(['src/b (1).ts']);
    const everything = await call('list_files', { recursive: true });
    expect([everything.entries.length, everything.truncated]).toEqual([500, true]);
  });

  it('cannot leave the root, by a path or by a link', async () => {
    const parent = tempDir({ 'root/a.txt': '', 'root-beside/secret.txt': 'secret' });
    const [root, beside] = [join(parent, 'root'), join(parent, 'root-beside')];
    symlinkSync(beside, join(root, 'folder'));
    symlinkSync(join(beside, 'secret.txt'), join(root, 'file'));
    symlinkSync(join(beside, 'new'), join(root, 'dangling'));
    const call = toolsIn(root);

    for (const file_path of ['../root-beside/secret.txt', join(beside, 'secret.txt'), 'folder/secret.txt', 'file']) {
      await expect(call('read_file', { file_path })).rejects.toThrow('outside');
      await expect(call('edit_file', { file_path, edits: [edit(1, 'secret', '')] })).rejects.toThrow('outside');
    }
    for (const file_path of ['../root-beside/new', 'folder/new', 'dangling', 'dangling/deeper/a.txt']) {
      await expect(call('create_file', { file_path, content: '' })).rejects.toThrow(ToolError);
    }
    await expect(call('list_files', { directory_path: 'folder' })).rejects.toThrow('outside');
    expect((await call('find_files', { pattern: 'secret*' })).entries).toEqual([]);
    expect(readdirSync(beside)).toEqual(['secret.txt']);
  });

  it('take their root from a function of the call', async () => {
    const parent = tempDir({ 'one/.keep': '' });
    await toolsIn(({ sessionId }) => join(parent, sessionId))('create_file', { file_path: 'a', content: '' });
    expect(existsSync(join(parent, 'one/a'))).toBe(true);
  });
});

it('replaces any run of lines and touches no other character', () => {
  const lines = fc.array(fc.stringMatching(/^[a-c ]{0,4}$/), { minLength: 1, maxLength: 4 });
  const property = fc.property(
    lines,
    lines,
    lines,
    lines,
    fc.constantFrom('\n', '\r\n'),
    (above, old, next, below, eol) => {
      const change = edit(above.length + 1, old.join('\n'), next.join('\n'));
      const fileWith = (middle) => [...above, ...middle, ...below].join(eol);
      expect(applyEdits(fileWith(old), [change])).toBe(fileWith(next));
    },
  );
  fc.assert(property, { seed: 1 });
});
