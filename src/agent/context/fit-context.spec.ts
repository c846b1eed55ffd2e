import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { estimateTokens } from '../../llm/index.js';
import { NO_TOOLS } from '../stages/available-tools.js';
import { fitContext } from './fit-context.js';
import { tokensOf } from './shorten.js';
import { summaryRequest } from './summary/summary-request.js';

const text = (most) =>
  fc.tuple(fc.constantFrom('a', '한', '<', '"'), fc.integer({ min: 1, max: most })).map(([unit, n]) => unit.repeat(n));
const shapes = fc.record({ said: text(3000), results: fc.array(text(8000), { maxLength: 3 }) });
const rooms = fc.integer({ min: 1500, max: 20_000 });

function turnOf({ said, results }, turn) {
  const message = { attachmentIds: null, controls: null, replay: null, notes: null };
  return {
    run: { turn, status: 'COMPLETED', sentAt: new Date(0), timeZone: 'UTC', locale: 'en', context: null },
    messages: [
      { ...message, id: 'request', role: 'USER', stage: null, text: said },
      { ...message, id: 'reply', role: 'ASSISTANT', stage: 'execution', text: 'Looking.' },
    ],
    calls: results.map((page, index) => ({
      id: `${turn}.${index}`,
      messageId: 'reply',
      index,
      name: 'read',
      args: {},
      status: 'SUCCEEDED',
      card: { data: { page } },
      pressed: [],
    })),
    todos: [],
  };
}

const sessions = fc
  .array(shapes, { minLength: 1, maxLength: 20 })
  .map((all) => all.map((one, at) => turnOf(one, at + 2)));

it("fits any session into its room, with the user's message whole and every call beside its result", () => {
  const offers = fc.constantFrom(NO_TOOLS, { ...NO_TOOLS, tools: [{ name: 'read' }] });
  const property = fc.property(
    sessions,
    shapes,
    text(3000),
    offers,
    rooms,
    (turns, shape, summary, available, room) => {
      const state = turnOf({ ...shape, said: shape.said.slice(0, 200) }, turns.length + 2);
      const history = { summary: { through: 1, text: summary }, turns };
      const { messages, tokens } = fitContext({ history, state, stage: 'execution', available }, room);

      expect(tokens).toBe(tokensOf(messages));
      expect(tokens).toBeLessThanOrEqual(room);
      expect(messages[0].role).toBe('user');
      expect(messages.some((message) => message.text.startsWith(`${state.messages[0].text}\n\n<context>`))).toBe(true);
      const called = messages.flatMap(({ calls = [] }) => calls.map(({ id }) => id));
      expect(messages.flatMap(({ callId }) => callId ?? [])).toEqual(called);
    },
  );
  fc.assert(property, { seed: 7, numRuns: 150 });
});

it('always gets at least one turn into a request for a summary, and never too much', () => {
  const property = fc.property(sessions, text(9000), rooms, (turns, earlier, room) => {
    const { request, count } = summaryRequest(earlier, turns, room);

    expect(count).toBeGreaterThan(0);
    expect(estimateTokens(request)).toBeLessThanOrEqual(room);
  });
  fc.assert(property, { seed: 7, numRuns: 150 });
});
