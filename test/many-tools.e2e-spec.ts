import { describe, expect, it } from '@jest/globals';
import { useTercet } from './support/index.js';

const config = `
  const things = 'invoice ticket contact lead order refund shipment coupon review employee payslip meeting room badge laptop \\
    domain server backup alert report survey campaign contract quote supplier warehouse pallet truck route driver patient \\
    course exam grade book loan flight hotel visa expense budget tax asset policy claim licence patent recipe menu table';
  const verbs = 'get list create update delete archive restore export share audit'.split(' ');
  const field = (description) => ({ type: 'string', description: description + ', as it is shown in the back office.' });
  export default {
    calendar: false,
    tools: things.split(/ +/).flatMap((thing) => verbs.map((verb) => ({
      name: verb + '_' + thing,
      description: 'Lets you ' + verb + ' one ' + thing + '. It returns the record with its history and its owner.',
      effect: 'read',
      input: { type: 'object', properties: { id: field('The id'), owner: field('The owner'), tag: field('A tag') } },
      execute: () => ({ did: verb + ' ' + thing }),
    }))),
  };`;

describe('with 500 tools', () => {
  const tercet = useTercet({ config });
  const inExecution = (message) => tercet.model.requestsFor(message).filter(({ stage }) => stage === 'execution');

  it('offers the likeliest, and a search for the rest', async () => {
    tercet.model.when('Please archive the payslip', { calls: [{ name: 'archive_payslip' }] });

    const run = await tercet.user().sendUntilEnd('Please archive the payslip');

    expect(run.toolCalls).toMatchObject([{ status: 'SUCCEEDED' }]);
    expect(inExecution('payslip')[0].functions).toEqual(expect.arrayContaining(['archive_payslip', 'search_tools']));
  });

  it('offers what a search found, within 8,000 tokens however many are made, and in the next turn', async () => {
    const alice = tercet.user();
    const queries = ['server', 'flight', 'hotel', 'visa', 'exam', 'tax', 'menu', 'loan', 'restore a backup'];
    tercet.model.when('Bring it back', { plan: ['Undo'] }).when('Bring it back', ({ stage, body, results }) => {
      if (stage !== 'execution' || results.length > 0) return undefined;
      const query = queries[body.messages.filter(({ role }) => role === 'tool').length];
      return { calls: [query ? { name: 'search_tools', args: { query } } : { name: 'restore_backup' }] };
    });
    tercet.model.when('Once more', { calls: [{ name: 'restore_backup' }] });

    const run = await alice.sendUntilEnd('Bring it back');
    await alice.sendUntilEnd('Once more', { sessionId: run.sessionId });

    const requests = inExecution('Bring it back');
    expect(run.toolCalls).toMatchObject([{ name: 'restore_backup', status: 'SUCCEEDED' }]);
    expect(requests[0].functions).not.toContain('restore_backup');
    expect(requests[queries.length].functions).toContain('restore_backup');
    expect(inExecution('Once more')[0].functions).toContain('restore_backup');
    for (const { body, system } of tercet.model.requests) {
      expect((JSON.stringify(body.tools ?? []).length + system.length) / 3).toBeLessThan(8000);
    }
  });
});
