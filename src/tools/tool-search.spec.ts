import { describe, expect, it } from '@jest/globals';
import { ToolIndex } from './tool-search.js';

const tool = (name, description, ...parameters) => ({
  name,
  description,
  inputSchema: { properties: Object.fromEntries(parameters.map((parameter) => [parameter, {}])) },
});

const TOOLS = [
  tool('send_email', 'Sends a message to the given address.', 'to', 'subject'),
  tool('send_email_later', 'Send email, send email: but later.'),
  tool('crm__listOpenInvoices', 'What a customer has yet to pay.', 'customerId'),
  tool('create-issue', 'Opens a ticket on GitHub.', 'milestoneNumber'),
  tool('tianqi', '查询某个城市的天气预报。'),
  tool('yoyaku', 'レストランの席を予約します。'),
];

const namesFor = (query, most = 1, tools = TOOLS) => new ToolIndex(tools).search(query, most).map(({ name }) => name);

describe('a search for tools', () => {
  it.each([
    ['is there an unpaid invoice', 'crm__listOpenInvoices'],
    ['creating issues', 'create-issue'],
    ['github', 'create-issue'],
    ['milestone', 'create-issue'],
    ['send_email', 'send_email'],
    ['明天北京天气怎么样？', 'tianqi'],
    ['今夜の予約をお願い', 'yoyaku'],
  ])('for "%s" finds %s', (query, name) => {
    expect(namesFor(query)).toEqual([name]);
  });

  it('finds nothing for words that no tool has', () => {
    expect([namesFor('zebra', 5), namesFor('', 5), namesFor('。?', 5)]).toEqual([[], [], []]);
  });

  it('ranks equal tools by name, in whatever order they were given', () => {
    const twins = ['c', 'b', 'd'].map((name) => tool(name, 'Prints labels.'));

    expect(namesFor('label', 2, twins)).toEqual(['b', 'c']);
    expect(namesFor('label', 2, twins.toReversed())).toEqual(['b', 'c']);
  });
});
