import { expect, it } from '@jest/globals';
import { understand } from './understand.js';

// A Friday, and already Saturday in UTC.
const NOW = '2026-12-25T21:29:14-08:00';

it.each([
  ['Lunch with Bo tomorrow at noon', { title: 'Lunch with Bo', start: '2026-12-26T12:00' }],
  ['Please book a haircut on Monday at four.', { title: 'Haircut', start: '2026-12-28T16:00' }],
  ['Review on Jan 15 from 2pm to 3:30pm', { title: 'Review', start: '2027-01-15T14:00', end: '2027-01-15T15:30' }],
  ['Add holiday to my calendar on May 1', { title: 'Holiday', start: '2027-05-01', allDay: true }],
  ['Standup every Monday at 9am', { title: 'Standup', start: '2026-12-28T09:00', recurrence: 'FREQ=WEEKLY' }],
  ['Call Ana in 4 hours', { title: 'Call Ana', start: '2026-12-26T01:29' }],
  ['Call Ana tomorrow at 3pm JST', { title: 'Call Ana', start: '2026-12-26T15:00+09:00' }],
  ['Dinner tomorrow evening', { title: 'Dinner', start: '2026-12-26T20:00' }],
])('makes an event of "%s"', (text, args) => {
  expect(understand(text, NOW)).toEqual({ kind: 'create', args });
});

it.each([
  ['Move it to four', { kind: 'move', target: '', to: { namesDate: false, time: '16:00' } }],
  ['No, make it 4pm', { kind: 'move', target: '', to: { namesDate: false, time: '16:00' } }],
  ['Move the lunch to Monday', { kind: 'move', target: 'lunch', to: { date: '2026-12-28', time: undefined } }],
  ["Cancel tomorrow's lunch with Bo", { kind: 'delete', target: 'lunch with Bo' }],
  [
    'Delete standup on Wednesday',
    { kind: 'delete', target: 'standup', days: { from: '2026-12-30', to: '2026-12-30' } },
  ],
  ['What do I have this week?', { args: { from: '2026-12-21', to: '2026-12-27' } }],
  ['What is on next week?', { args: { from: '2026-12-28', to: '2027-01-03' } }],
  ['Am I free this weekend?', { args: { from: '2026-12-26', to: '2026-12-27' } }],
  ['Show my events this month', { args: { from: '2026-12-01', to: '2026-12-31' } }],
  ['What is on Tuesday next week?', { args: { from: '2026-12-29', to: '2026-12-29' } }],
  ['Delete it', { kind: 'delete', target: '' }],
  ["What's on tomorrow?", { kind: 'list', args: { from: '2026-12-26', to: '2026-12-26' } }],
])('understands "%s"', (text, wish) => {
  expect(understand(text, NOW)).toMatchObject(wish);
});

it('lists what is coming where no day is named', () => {
  expect(understand('What is on my calendar?', NOW)).toEqual({ kind: 'list', args: {} });
});

it.each([
  'Lunch next week',
  'Move it to this weekend',
  'What is on in March?',
  'What is on the week after next?',
  'What is on the next 3 days?',
])('does not guess a day for "%s"', (text) => expect(understand(text, NOW)).toBeUndefined());

it.each(['Hello', 'Good morning!', 'How is the weather today?', 'tomorrow', ''])('takes "%s" for chat', (text) => {
  expect(understand(text, NOW)).toBeUndefined();
});
