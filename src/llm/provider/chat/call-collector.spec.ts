import { expect, it } from '@jest/globals';
import { CallCollector } from './call-collector.js';

it.each([
  [{ index: 0, id: 'c1' }, ['{}', '{"id":7}'], ['{}{"id":7}']],
  [{ index: 0 }, ['{}', '{"id"', ':7}'], ['{}{"id":7}']],
  [{ index: 0, id: 'c1' }, ['{"id":7}', '{}'], ['{"id":7}{}']],
  [{ index: 0 }, ['{}', '{"id":7}', '{}', '{"id":8}'], ['{}{"id":7}', '{}{"id":8}']],
  [{ index: 0, id: 'c1' }, ['{"id":7}', '{"id":8}'], ['{"id":7}', '{"id":8}']],
  [{}, ['{}', '{"id":7}'], ['{}', '{"id":7}']],
])('takes %j with the name repeated on each of %j for the calls %j', ({ index, id }, pieces, calls) => {
  const collector = new CallCollector();

  pieces.forEach((json, at) =>
    collector.add({ index, id: at ? null : id, function: { name: 'del', arguments: json } }),
  );

  expect(collector.calls.map((call) => call.pieces.join(''))).toEqual(calls);
});
