import { GraphqlSocket } from '../harness/graphql-socket.ts';
import { fetchText } from '../harness/http.ts';
import { atOnce, type Duration, keepBusy, oneByOne } from '../harness/samples.ts';
import type { Sizes } from '../harness/sizes.ts';
import type { Subject } from '../harness/subject.ts';
import type { User } from '../harness/user.ts';
import { answerOf, question } from '../workload.ts';
import type { Method } from './measure.ts';

const MB = 1e6;

/** Every run is the first turn of a new conversation. */
function load(subject: Subject, { clients }: Sizes, duration: Duration): Promise<number> {
  const users = Array.from({ length: clients }, () => subject.user());
  return keepBusy(
    users.map((user) => () => user.ask()),
    duration,
  );
}

export const warmUp = (subject: Subject, sizes: Sizes) =>
  subject.contender === 'eve'
    ? load(subject, { ...sizes, clients: 1 }, { ...sizes.warmUp, runs: 1 })
    : load(subject, sizes, sizes.warmUp);

export const throughput: Method = async (subject, sizes, timed) => ({
  runsPerSecond: await timed(() => load(subject, sizes, sizes.load)),
});

export const memory: Method = async ({ server }) => ({ rssMb: (await server.ask({ ask: 'usage' })).rssBytes / MB });

const START_RUN = 'mutation ($input: StartRunInput!) { startRun(input: $input) { id } }';
const RUN_EVENTS =
  'subscription ($id: ID!) { event: runEvents(runId: $id) { seq type ... on TextMessageContent { delta } } }';

async function askByGraphql(user: User, socket: GraphqlSocket): Promise<void> {
  const body = JSON.stringify({ query: START_RUN, variables: { input: { text: question(1) } } });
  const reply = await fetchText(`${user.url}/graphql`, body, user.headers);
  const { data } = JSON.parse(reply) as { data?: { startRun: { id: string } } };
  if (!data) throw new Error(`startRun was refused: ${reply}`);
  socket.subscribe(RUN_EVENTS, data.startRun);
  const text = (await socket.eventsUntil('RUN_FINISHED')).map(({ delta }) => delta).join('');
  if (text !== answerOf(1)) throw new Error(`The answer did not arrive whole: ${text}`);
}

export const graphql: Method = async (subject, sizes, timed) => {
  const clients = await atOnce(sizes.clients, async () => {
    const user = subject.user();
    return { user, socket: await GraphqlSocket.open(user) };
  });
  const runs = clients.map(({ user, socket }) => askByGraphql.bind(undefined, user, socket));
  try {
    await keepBusy(runs, sizes.warmUp);
    return { graphqlRunsPerSecond: await timed(() => keepBusy(runs, sizes.load)) };
  } finally {
    for (const { socket } of clients) socket.close();
  }
};

/** Compares the end of the first fifth, when every cache and pool has filled, with the end. */
export const soak: Method = async (subject, sizes, timed) => {
  const fifth = async () => {
    await load(subject, sizes, { runs: sizes.soakRuns / 5, ms: 0 });
    return subject.server.ask({ ask: 'usage-after-gc' });
  };
  const early = await fifth();
  const late = (await timed(() => oneByOne(4, fifth))).at(-1) ?? early;
  return {
    earlyHeapMb: early.heapBytes / MB,
    lateHeapMb: late.heapBytes / MB,
    earlyRssMb: early.rssBytes / MB,
    lateRssMb: late.rssBytes / MB,
  };
};
