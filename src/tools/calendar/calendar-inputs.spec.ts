import { expect, it } from '@jest/globals';
import { ToolInput } from '../tool-input.js';
import { updateInput } from './calendar-inputs.js';

const NULLS = { start: null, end: null, timeZone: null, allDay: null, scope: null };

it.each([
  [{ title: 'New', ...NULLS, location: '', description: '', recurrence: '' }, { title: 'New' }],
  [
    { title: 'New', start: '', allDay: 'true', location: '' },
    { title: 'New', allDay: true },
  ],
  [{ ...NULLS, location: '', description: null, recurrence: null }, { location: '' }],
  [{ location: '' }, { location: '' }],
])('takes the update %j to mean %j', async (sent, meant) => {
  const args = { id: 'e', ...meant };

  expect(await new ToolInput(updateInput).parse({ id: 'e', ...sent })).toEqual({ ok: true, args, input: args });
});
