import { beforeAll, describe, expect, it } from '@jest/globals';
import { type Server, startServer, until } from './support/index.js';

const TOOLS = `[false, true].map((background) => ({
  name: background ? 'echo_later' : 'echo', description: 'Echoes.', effect: 'external', background,
  input: { type: 'object', properties: { word: { type: 'string' } } }, execute: (input) => input,
}))`;

/** A new user's session, in a zone with no daylight saving time. */
function chatWith(server: Server) {
  const user = server.user();
  let sessionId;
  const send = async (text) => {
    const run = await user.send(text, { sessionId, timeZone: 'Asia/Seoul' });
    sessionId = run.sessionId;
    return run;
  };
  const propose = async (text) => user.waitForPause(await send(text));
  const decided = (decision) => async (text) => {
    const run = await propose(text);
    await user[decision](run);
    return user.waitForEnd(run);
  };
  return {
    propose,
    lastText: async () => (await user.session(sessionId)).messages.nodes.at(-1).text,
    say: async (text) => (await user.waitForEnd(await send(text))).answer.text,
    approve: decided('approve'),
    reject: decided('reject'),
    calendar: async () => (await user.calendar()).map(({ title, startAt }) => `${title} ${startAt.slice(11, 16)}Z`),
  };
}

describe.each([
  ['all three stages', {}],
  ['intent off', { intent: { enabled: false } }],
  ['organization off', { organization: { enabled: false } }],
])('the demo model with %s', (_, stages) => {
  let server: Server;
  beforeAll(async () => {
    server = await startServer({ config: `export default { stages: ${JSON.stringify(stages)}, tools: ${TOOLS} }` });
  });

  it("calls a team's own tool by its name, and says what came of it", async () => {
    const chat = chatWith(server);
    const answerTo = async (text, decision = 'approve') => (await chat[decision](text)).answer.text;

    expect(await answerTo('Call echo with {"word": "hi"}')).toMatch(/^echo returned:.*\{"word":"hi"\}/s);
    expect(await answerTo('call echo', 'reject')).toBe('echo did not succeed. The user rejected it.');
    expect(await chat.say('Call echo {"word": ')).toMatch(/^echo did not succeed.*JSON/);
    expect(await chat.say('Call no_such_tool')).toMatch(/^I have no tool named no_such_tool/);
    expect(await answerTo('Call Bo tomorrow at noon')).toMatch(/^I added .*Call Bo/);
    expect(await answerTo('Call echo_later')).toMatch(/^echo_later is not done yet/);
    await until(async () => (await chat.lastText()).startsWith('The request for echo_later is done'));
  });

  it('says what it is, and creates, moves, lists and deletes an event', async () => {
    const chat = chatWith(server);
    expect(await chat.say('Hello')).toMatch(/^I did not understand.* I am Tercet's demo model/);

    const created = await chat.approve('Lunch with Bo tomorrow at noon');
    expect(created.answer.text).toMatch(/^I added .*Lunch with Bo.* at 12:00\.$/);
    expect(created.todos.map(({ status }) => status)).toEqual('intent' in stages ? [] : ['COMPLETED']);
    expect(await chat.calendar()).toEqual(['Lunch with Bo 03:00Z']);

    expect((await chat.approve('Move it to four')).answer.text).toMatch(/^I moved .* at 16:00\.$/);
    expect(await chat.calendar()).toEqual(['Lunch with Bo 07:00Z']);
    expect(await chat.say('What is on my calendar?')).toMatch(/- Lunch with Bo.* at 16:00$/);

    expect((await chat.approve('Delete the lunch')).answer.text).toMatch(/^I deleted/);
    expect(await chat.calendar()).toEqual([]);
  });

  it('claims nothing that did not happen, and proposes anew when told another time', async () => {
    const chat = chatWith(server);
    const rejected = await chat.reject('Dentist tomorrow at 9am');
    expect(rejected.answer.text).toMatch(/^You declined/);
    expect(rejected.todos.map(({ status }) => status)).not.toContain('COMPLETED');
    expect(await chat.say('Cancel the dentist')).toMatch(/^I found no such event/);

    await chat.propose('Tea tomorrow at 3pm');
    await chat.approve('Make it 4pm');
    expect(await chat.calendar()).toEqual(['Tea 07:00Z']);
  });
});
