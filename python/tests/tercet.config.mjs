// The server under test, with its scripted model in the same process.
import { ScriptedModel } from 'tercet/testing';

const model = await ScriptedModel.start();
Object.assign(process.env, model.env);

const book = (title) => ({ name: 'create_calendar_event', args: { title, start: '2031-01-15T12:00' } });
const tried = new Set();
const isFirstTry = ({ text }) => !tried.has(text) && tried.add(text);

model.when('Book twice', { calls: [[book('Lunch')], [book('Tea')]], answer: 'Both are booked.' });
model.when(/^Book$/, { calls: [book('Lunch')], answer: { text: ['It is ', 'booked.'], paceMs: 100 } });
model.when('Refund', { calls: [{ name: 'refund' }], answer: 'Asked.' });
model.when('Where', { calls: [{ name: 'locate' }], answer: ({ results }) => `In ${results[0].result}.` });
model.when('Invoice', { answer: '{"number": "A-7", "due": "2031-02-01", "lines": [{"cents": 250}]}' });
model.when('Hang', { answer: { text: 'Hm', end: 'silence' } });
model.when('Fail once', (request) => (isFirstTry(request) ? { error: { status: 400 } } : 'It works now.'));
model.when('Quote', ({ body }) => (JSON.stringify(body).includes('marmalade') ? 'It is marmalade [1].' : 'No idea.'));

export default {
  identify: ({ sub, scope, tenant, roles }) => ({ userId: sub, tenantId: tenant, roles, admin: Boolean(scope) }),
  knowledge: true,
  tools: [
    {
      name: 'refund',
      description: 'Refunds.',
      input: { type: 'object' },
      effect: 'external',
      approval: { roles: ['manager'] },
      execute: () => 'refunded',
    },
  ],
};
