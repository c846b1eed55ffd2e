import { appendFile } from 'node:fs/promises';
import { card, defineTool } from 'tercet';

interface Input {
  text: string;
}

export const saveNote = defineTool<Input, 'external'>({
  name: 'save_note',
  description: 'Save a note for the user.',
  // A zod schema works too, and then gives the type.
  input: {
    type: 'object',
    properties: { text: { type: 'string', minLength: 1, maxLength: 1000 } },
    required: ['text'],
  },
  // It changes something outside Tercet's database. So the user is asked first, and a crash never makes it run again.
  effect: 'external',

  preview: ({ text }) => card({ type: 'note_card.v1', data: { text }, text: `Save the note "${text}"?` }),

  async execute({ text }, { caller }) {
    await appendFile(process.env.NOTES_FILE ?? 'notes.jsonl', `${JSON.stringify({ user: caller.userId, text })}\n`);
    return card({ type: 'note_card.v1', data: { text }, text: `Saved "${text}".` });
  },
});
