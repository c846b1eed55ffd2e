import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { AnswerFilter } from './answer-filter.js';

const RULES = { hiddenTags: ['context', 'plan', 'work', 'summary', 'tool_call'], hiddenCalls: ['get_order', 'plan'] };
const CALL = '{"name": "get_order", "arguments": {"id": "A}7"}}';

function filtered(deltas) {
  const filter = new AnswerFilter(RULES);
  const shown = deltas.map((delta) => filter.push(delta)).join('') + filter.end();
  expect(shown).toBe(filter.text);
  return { text: shown, calls: filter.calls };
}

describe('the answer filter', () => {
  it.each([
    ['Hello.\n\n<context>\n{"now":"today"}\n</context>', 'Hello.'],
    ['<plan>\n1. Look\n</plan>\n\nIt shipped.', 'It shipped.'],
    ['One.\n\n<work>notes</work>\n\nTwo.', 'One.\n\nTwo.'],
    ['One <work>notes</work> two.', 'One two.'],
    ['Hello.\n<context>\n{"now":"tod', 'Hello.'],
    ['<work>\n{"todos":[]}\nIt shipped.', 'It shipped.'],
    ['<work>It shipped.', 'It shipped.'],
    ['It shipped.</work>', 'It shipped.'],
    [`I looked.\n${CALL}`, 'I looked.'],
    ['I looked.\nget_order(id="A7")', 'I looked.'],
    ['{"name": "get_order", "arguments": {"id": ', ''],
    ['A ` stray.\n<work>notes</work>', 'A ` stray.'],
    [' \n ', ''],
    ['<Plan>\n1. Look\n</Plan>\nIt shipped.', 'It shipped.'],
    ['I looked.\n[get_order(id="7"), get_order(id="8")]', 'I looked.'],
    ['I looked.[TOOL_CALLS]get_order[ARGS]{"id":7}', 'I looked.'],
    ['One.\n1. get_order(id="7")\nTwo.', 'One.\nTwo.'],
    ['I will look:\n{"get_order": {"id": 7}}', 'I will look:'],
  ])('makes %j into %j', (reply, text) => {
    expect(filtered([reply]).text).toBe(text);
    expect(filtered([...reply]).text).toBe(text);
  });

  it.each([
    CALL,
    `[${CALL}]`,
    `<tool_call>\n${CALL}\n</tool_call>`,
    `<tool_call>[${CALL}]`,
    `[TOOL_CALLS] [${CALL}]`,
    `\`\`\`json\n${CALL}\n\`\`\``,
    '<|python_tag|>{"type": "function", "name": "get_order", "parameters": {"id": "A}7"}}',
    '{"tool_calls": [{"id": "1", "function": {"name": "get_order", "arguments": "{\\"id\\": \\"A}7\\"}"}}]}',
    '<function=get_order>{"id": "A}7"}</function>',
    'get_order({"id": "A}7"})',
    '[get_order({"id": "A}7"})]',
    '- get_order({"id": "A}7"})',
    'functions.get_order({"id": "A}7"})',
    '[TOOL_CALLS]get_order[ARGS]{"id": "A}7"}',
    '<tool_call name="get_order">{"id": "A}7"}</tool_call>',
    '{"action": "get_order", "action_input": {"id": "A}7"}}',
    '{"get_order": {"id": "A}7"}}',
  ])('finds the call in %j', (reply) => {
    expect(filtered([...reply])).toEqual({ text: '', calls: [{ name: 'get_order', args: { id: 'A}7' } }] });
  });

  it.each([
    '```xml\n<context>\n  <plan>gold</plan>\n</context>\n```\n',
    'Use `<plan>` there.',
    '<details>\n<summary>More</summary>\nText\n</details>',
    '{"name": "Bo", "arguments": ["strong", "weak"]}',
    'plan(s) for the week: [a link](https://example.com), a < b, {braces}',
    '- get_order(id="7") finds an order\n- get_order(id: string)\n- get_order()\n1. get_order',
    'See [get_order(id=7)](https://example.com) and [get_order].',
    'It returns a List<Plan>, if a <plan and b> c.',
    '{"plan": {"name": "gold"}}',
    '{"action": "get_order", "at": "noon"}',
    '{"get_order": {"id": 7}, "total": 1}',
    '{"data": {"get_order": {"id": 7}}}',
    'Here is the result:\n{"get_order": {"id": 7}}',
    '```json\n{"get_order": {"id": 7}}\n```',
    '  indented\n\n\nlines\n',
  ])('leaves %j as it is', (reply) => {
    expect(filtered([...reply])).toEqual({ text: reply, calls: [] });
  });

  it('holds no plain word back', () => {
    const filter = new AnswerFilter(RULES);

    expect(['Half', ' an ', 'answer'].map((delta) => filter.push(delta))).toEqual(['Half', ' an ', 'answer']);
  });

  it('gives the same answer however the deltas fall', () => {
    const tokens = 'word ` ``` json < > { } [ ] " ( ) plan <details> <work> </work> <summary> </summary> [TOOL_CALLS]';
    const calls =
      '- 1. , functions. get_order get_order(id=7) [ARGS] {"get_order":{}} <Work> </Work> <tool_call name="plan"';
    const piece = fc.constantFrom(' ', '\n', CALL, ...`${tokens} ${calls}`.split(' '));
    const property = fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
      const whole = filtered([pieces.join('')]);

      expect(filtered(pieces)).toEqual(whole);
      expect(filtered([...pieces.join('')])).toEqual(whole);
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});
