import { beforeAll, describe, expect, it } from '@jest/globals';
import { type Server, startServer } from './support/index.js';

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
    server = await startServer({ config: `export default ${JSON.stringify({ stages })}` });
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
