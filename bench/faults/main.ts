// Puts each contender through the same faults. docs/guarantees.md has the method.
import { type Contender, prepare } from '../harness/contenders.ts';
import { table } from '../harness/report.ts';
import { Services } from '../harness/services.ts';
import { Subject } from '../harness/subject.ts';
import { FAULTS } from './faults.ts';
import { Outside } from './outside.ts';

const ALL: Contender[] = ['langgraph', 'mastra-durable', 'ai-sdk', 'eve', 'tercet'];
const WITH_VALKEY: Contender[] = ['mastra-durable', 'ai-sdk'];

const named = process.argv.slice(2);
const contenders = ALL.filter((name) => named.length === 0 || named.includes(name));
if (contenders.length < named.length) {
  console.error(`npm run bench:faults -- [${ALL.join('] [')}]`);
  process.exit(2);
}

const [services, outside] = [new Services(), new Outside()];
for (const signal of ['SIGINT', 'SIGTERM'])
  process.on(signal, () => void services.stop().finally(() => process.exit(130)));
const rows: string[][] = [];
try {
  prepare(contenders);
  await services.start();
  const env = { BENCH_OUTSIDE_URL: await outside.listen() };
  for (const contender of contenders) {
    const row: string[] = [contender];
    for (const [name, fault] of Object.entries(FAULTS)) {
      const play = async (subject: Subject) => {
        // Its first process is the broker of its bus. That stands for a server such as Redis, and is spared.
        const first = contender === 'mastra-durable' ? await subject.start() : subject.server;
        row.push(
          await fault({ subject, outside, servers: [first, contender === 'eve' ? first : await subject.start()] }),
        );
      };
      await Subject.with(contender, services, play, { env, valkey: WITH_VALKEY.includes(contender) });
      console.error(`${contender}, ${name}: ${row.at(-1)}`);
    }
    rows.push(row);
  }
} finally {
  await services.stop();
}
console.log(`\n${table(['', ...Object.keys(FAULTS)], rows)}`);
process.exit(0);
