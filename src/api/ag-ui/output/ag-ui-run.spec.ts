import { verifyEvents } from '@ag-ui/client';
import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { from, lastValueFrom, toArray } from 'rxjs';
import { AgUiRun } from './ag-ui-run.js';

const STAGES = ['intent', 'execution', 'organization'];

/** Each stage's messages, as their deltas and whether they are discarded. */
const stages = fc.array(
  fc.array(fc.tuple(fc.array(fc.constantFrom('a', 'b'), { minLength: 1, maxLength: 3 }), fc.boolean()), {
    maxLength: 2,
  }),
  {
    minLength: 1,
    maxLength: 3,
  },
);

/** A session's log, each event with the conversation that a query just after it would find. */
function logOf(runs) {
  const log = [];
  for (const [runId, [script, fails]] of runs.entries()) {
    const run = { status: 'RUNNING', stage: 'intent', openMessageId: null };
    let openText = '';
    const add = (body, changes = {}) => {
      Object.assign(run, changes);
      log.push({ body, runId, at: new Date(), conversation: { runs: [{ run: { ...run } }], openText } });
    };
    add({ type: 'RUN_STARTED' }, { status: 'QUEUED' });
    for (const [index, messages] of script.entries()) {
      add({ type: 'STEP_STARTED', stepName: STAGES[index] }, { status: 'RUNNING', stage: STAGES[index] });
      for (const [deltas, discarded] of messages) {
        const messageId = `m${log.length}`;
        openText = '';
        add({ type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' }, { openMessageId: messageId });
        for (const delta of deltas) {
          openText += delta;
          add({ type: 'TEXT_MESSAGE_CONTENT', messageId, delta });
        }
        add({ type: 'TEXT_MESSAGE_END', messageId, metadata: { discarded } }, { openMessageId: null });
      }
      add({ type: 'STEP_FINISHED', stepName: STAGES[index] }, { status: 'QUEUED' });
    }
    add(
      fails ? { type: 'RUN_ERROR', code: 'X', message: 'x' } : { type: 'RUN_FINISHED', outcome: { type: 'success' } },
    );
  }
  return log;
}

it('makes one run that the stock client accepts, wherever it joins and however late its snapshots are', async () => {
  const runs = fc.array(fc.tuple(stages, fc.boolean()), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(
    runs,
    fc.nat(),
    fc.nat(6),
    fc.nat(60),
    async (scripts, joinAt, lag, cancelAfter) => {
      const log = logOf(scripts);
      const stream = new AgUiRun({ threadId: 't', runId: 'r' }, { id: scripts.length - 1, sessionId: 's' });
      let at = joinAt % (log.length - 1);
      stream.catchUp(log[at].conversation, []);
      for (let followed = 0; !stream.finished; followed++) {
        if (followed === cancelAfter) stream.finish({ outcome: { type: 'cancelled' } });
        else if (!stream.follow(log[++at])) {
          at = Math.min(at + lag, log.length - 2);
          stream.catchUp(log[at].conversation, []);
        }
      }

      const events = await lastValueFrom(verifyEvents(false)(from(stream.take())).pipe(toArray()));
      expect(events.filter(({ type }) => type.startsWith('RUN_'))).toEqual([events[0], events.at(-1)]);
      for (const [index, { metadata }] of events.entries()) {
        if (!metadata?.discarded) continue;
        expect(events.slice(index).map(({ type }) => type)).toContain('MESSAGES_SNAPSHOT');
      }
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 300 });
});
