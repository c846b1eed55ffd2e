// Progress goes to stderr and the report to stdout. docs/performance.md has the method.
import { type Contender, prepare } from './harness/contenders.ts';
import { type Options, readOptions, USAGE } from './harness/options.ts';
import { profiling } from './harness/profile.ts';
import { Report, shown } from './harness/report.ts';
import { Services } from './harness/services.ts';
import { FULL, SMOKE } from './harness/sizes.ts';
import { Subject } from './harness/subject.ts';
import { type MeasureName, MEASURES } from './measures/index.ts';
import { warmUp } from './measures/load.ts';
import type { Timed } from './measures/measure.ts';

const options = optionsOrExit();
const sizes = options.smoke ? SMOKE : FULL;
const report = new Report();
const services = new Services();
const failures: string[] = [];
const seconds = () => Math.round(performance.now() / 1000);

let stopping: Promise<void> | undefined;
const stop = () => (stopping ??= services.stop());
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void stop().finally(() => process.exit(130)));

try {
  await services.start();
  const { contenders, measures, repetitions } = options;
  prepare(contenders);
  const together = measures.filter((name) => !MEASURES[name].apart);
  for (let repetition = 0; repetition < repetitions; repetition += 1) {
    // Each repetition begins further down the list, so that no contender always meets the same state of the machine.
    const first = Math.floor((repetition * contenders.length) / repetitions);
    for (const contender of [...contenders.slice(first), ...contenders.slice(0, first)])
      await visit(contender, together);
  }
  for (const name of measures.filter((one) => MEASURES[one].apart)) {
    for (const contender of contenders) await visit(contender, [name]);
  }
} finally {
  await stop();
}

console.log(`\n${report.figures()}${options.smoke ? '' : report.targets()}${report.setting(services.postgresVersion)}`);
console.log(`It took ${seconds()} s.`);
if (options.smoke)
  console.log('With --smoke the sizes are not those that the rows name, and the figures mean nothing.');
if (options.profile) console.log('Profiling slowed Tercet down, and only Tercet.');
if (failures.length > 0) console.log(`These failed, with whatever was to follow them: ${failures.join(', ')}.`);
process.exit(failures.length > 0 ? 1 : 0);

async function visit(contender: Contender, names: MeasureName[]): Promise<void> {
  const measures = names.filter((name) => MEASURES[name].contenders.includes(contender));
  if (measures.length === 0 || stopping) return;
  let current: { name: string; subject?: Subject } = { name: 'warm-up' };
  try {
    await Subject.with(contender, services, async (subject) => {
      current.subject = subject;
      await warmUp(subject, sizes);
      for (const name of measures) {
        current = { name, subject };
        const timed: Timed = options.profile && subject.isTercet ? profiling(subject, name) : (work) => work();
        const figures = await MEASURES[name].method(subject, sizes, timed);
        report.add(contender, figures);
        const values = Object.entries(figures).map(([figure, value]) => `${figure} ${shown(value)}`);
        console.error(`${String(seconds()).padStart(4)} s  ${contender} ${name}: ${values.join(', ')}`);
      }
    });
  } catch (error) {
    if (stopping) return;
    failures.push(`${contender} ${current.name}`);
    console.error(`${failures.at(-1)} failed: ${String(error)}\n${current.subject?.server.output ?? ''}`);
  }
}

function optionsOrExit(): Options {
  try {
    const read = readOptions();
    if (read) return read;
    console.log(USAGE);
    process.exit(0);
  } catch (error) {
    console.error(`${(error as Error).message}\n\n${USAGE}`);
    process.exit(2);
  }
}
