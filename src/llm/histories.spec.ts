import { afterAll, beforeAll, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { answered, APIS, ask, FUNCTION, IMAGE, user } from '../../test/support/chat.js';
import { ScriptedModel } from '../testing/scripted-model.js';

let server: ScriptedModel;
beforeAll(async () => {
  server = await ScriptedModel.start();
});
afterAll(() => server.stop());

const text = fc.constantFrom('', ' ', 'Some words', '</tool_calls>');
const images = fc.constantFrom(undefined, [], [IMAGE]);
const calls = fc.array(fc.record({ name: fc.constantFrom('find', 'made up!'), args: fc.constant({}) }), {
  maxLength: 3,
});

/** Mistral's templates: apart from calls and results the two take turns, and only the assistant follows a result. */
function expectStrictOrder({ messages }) {
  const roles = messages.map(({ role, tool_calls }) => (tool_calls ? 'C' : role[0])).join('');
  expect(roles).toMatch(/^s(u(Ct+)*a)*u(Ct+)*$/);
}

it.each(APIS)('sends any list of messages to %s in the strictest order, and loses no result', async (api) => {
  const step = fc.oneof(
    fc.record({ role: fc.constant('user'), text, images }),
    fc.record({ role: fc.constant('tool'), callId: fc.constant('stray'), text }),
    fc.record({ text, calls, images, unanswered: fc.nat(1) }),
  );
  const property = fc.asyncProperty(fc.array(step, { maxLength: 8 }), fc.boolean(), async (steps, offers) => {
    const messages = steps.flatMap((said, at) => {
      if (said.role) return [said];
      const [reply, ...results] = answered(said, `call-${at}`);
      return [reply, ...results.slice(said.unanswered).map((result) => ({ ...result, images: said.images }))];
    });
    await ask(server, { messages, functions: offers ? [FUNCTION] : [] }, { api });

    const request = server.requests.at(-1);
    expectStrictOrder(request.body);
    const results = messages.filter(({ callId }) => callId?.startsWith('call-'));
    expect(JSON.stringify(request.sent).match(/found/g) ?? []).toHaveLength(results.length);
    expect(request.images).toHaveLength(messages.flatMap((message) => message.images ?? []).length);
  });
  await fc.assert(property, { seed: 15, numRuns: 100 });
});

it('is never refused while the API, the prompt, the functions and earlier messages change', async () => {
  const step = fc.record({
    api: fc.constantFrom(...APIS, 'anthropic', 'responses'),
    system: fc.constantFrom('Be brief.', 'Be brief.', 'Be long.'),
    functions: fc.constantFrom([FUNCTION], [FUNCTION], [], [FUNCTION, { ...FUNCTION, name: 'more' }]),
    reply: fc.record({ reasoning: fc.constantFrom(undefined, 'Hm'), text, calls }),
    edit: fc.constantFrom(undefined, undefined, 'text', 'first call', 'oldest message'),
    interrupts: fc.boolean(),
  });
  const property = fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 6 }), async (steps) => {
    const messages = [user('Begin')];
    for (const [at, { api, system, functions, reply, edit, interrupts }] of steps.entries()) {
      server.when(Boolean, () => reply);
      const said = await ask(server, { system, messages, functions }, { api });
      expectStrictOrder(server.requests.at(-1).body);

      if (edit === 'text') said.text = said.text ? '' : 'Other words';
      if (edit === 'first call') said.calls.shift();
      if (edit === 'oldest message') messages.shift();
      messages.push(...answered(said, `call-${at}`), ...(interrupts ? [user('And this')] : []));
    }
    expect(server.refusals).toEqual([]);
  });
  await fc.assert(property, { seed: 15, numRuns: 100 });
});
