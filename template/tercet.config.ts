import { defineConfig } from 'tercet';
import { saveNote } from './agent/save-note.js';

export default defineConfig({
  instructions: 'You keep notes for the user. Keep your answers short.',
  tools: [saveNote],
  calendar: false,
});
