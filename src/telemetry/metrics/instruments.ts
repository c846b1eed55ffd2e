import { Counter, Histogram, type Registry } from 'prom-client';

const BUCKETS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 180, 600];

/** No label takes a value that a user, a client or a model chose. */
export function createInstruments(registry: Registry) {
  const shared = <Label extends string>(name: string, help: string, labelNames: Label[]) => ({
    name: `tercet_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  const counter = <Label extends string>(name: string, help: string, ...labels: Label[]) =>
    new Counter(shared(`${name}_total`, help, labels));
  const seconds = <Label extends string>(name: string, help: string, ...labels: Label[]) =>
    new Histogram({ ...shared(`${name}_seconds`, help, labels), buckets: BUCKETS });

  return {
    accepted: counter('runs_accepted', 'Messages accepted.'),
    runs: counter('runs', 'Runs that ended, by outcome.', 'outcome'),
    failures: counter('run_failures', 'Runs that failed, by error code.', 'code'),
    recoveries: counter('recoveries', 'Runs taken over from a worker that did not finish them.', 'cause'),
    approvals: counter('approvals', 'Approvals that were closed.', 'status'),
    toolCalls: counter('tool_calls', 'Tool calls that ended, whether or not they ran.', 'tool', 'status'),
    unknownOutcomes: counter('unknown_outcomes', 'External calls that may or may not have taken effect.'),
    tokens: counter('tokens', 'Tokens, as the providers reported them.', 'stage', 'model', 'type'),
    queueWait: seconds('queue_wait', 'From accepting, resuming or retrying a run until a worker began.'),
    firstToken: seconds('first_token', 'From accepting, resuming or retrying a run until its first text was stored.'),
    stage: seconds('stage_duration', 'Time in a stage, without pauses.', 'stage'),
    tool: seconds('tool_duration', 'Time in a tool call that ran.', 'tool'),
    model: seconds('model_duration', 'Time until a whole reply, with retries.', 'stage', 'model'),
    modelFirstToken: seconds('model_first_token', "Time until a reply's first text.", 'stage', 'model'),
  };
}
