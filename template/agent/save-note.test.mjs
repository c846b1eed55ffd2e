// Tries the tool with a scripted model, on a database of its own: node --test agent/save-note.test.mjs
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { loadConfig, TestTercet } from 'tercet/testing';

const folder = mkdtempSync(join(tmpdir(), 'notes-'));
const file = (process.env.NOTES_FILE = join(folder, 'notes.jsonl'));
writeFileSync(file, '');

const tercet = await TestTercet.start(await loadConfig());
after(() => tercet.close().finally(() => rmSync(folder, { recursive: true })));

void test('saves a note only once the user has approved it', async () => {
  tercet.model.when('milk', { calls: [{ name: 'save_note', args: { text: 'Buy milk' } }], answer: 'Noted.' });
  const user = tercet.user({ userId: 'tester' });

  const paused = await user.send('Note that I have to buy milk');
  assert.equal(paused.status, 'AWAITING_APPROVAL');
  assert.equal(readFileSync(file, 'utf8'), '');

  const run = await user.approve(paused);
  assert.equal(run.answer, 'Noted.');
  assert.deepEqual(JSON.parse(readFileSync(file, 'utf8')), { user: 'tester', text: 'Buy milk' });
});
