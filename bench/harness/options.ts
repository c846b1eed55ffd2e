import { parseArgs } from 'node:util';
import { ALL_MEASURES, type MeasureName, MEASURES, NEEDS } from '../measures/index.ts';
import { ALL_CONTENDERS, type Contender } from './contenders.ts';
import { valkeyVersion } from './report.ts';

export const USAGE = `npm run bench -- [options]

  --measures A,B    ${ALL_MEASURES.join(', ')}
                    (by default all but soak)
  --contenders A,B  ${ALL_CONTENDERS.join(', ')} (by default all)
  --repetitions N   by default 3
  --profile         writes a CPU profile of Tercet for each measure to bench/profiles, and prints where its time went
  --smoke           tiny sizes and one repetition, only to see that everything works`;

export interface Options {
  measures: MeasureName[];
  contenders: Contender[];
  repetitions: number;
  profile: boolean;
  smoke: boolean;
}

/** Undefined for --help. Throws what the user should be told. */
export function readOptions(): Options | undefined {
  const [string, boolean] = [{ type: 'string' }, { type: 'boolean', default: false }] as const;
  const { values } = parseArgs({
    options: {
      measures: string,
      contenders: string,
      repetitions: string,
      profile: boolean,
      smoke: boolean,
      help: boolean,
    },
  });
  if (values.help) return undefined;

  const asked = choose(values.measures, ALL_MEASURES, 'measure') ?? ALL_MEASURES.filter((name) => name !== 'soak');
  const wanted = asked.flatMap((name) => [name, ...(NEEDS[name] ?? [])]);
  const measures = ALL_MEASURES.filter((name) => wanted.includes(name));
  const contenders = (choose(values.contenders, ALL_CONTENDERS, 'contender') ?? ALL_CONTENDERS).filter((contender) =>
    asked.some((name) => MEASURES[name].contenders.includes(contender)),
  );
  if (contenders.length === 0) throw new Error('None of these measures applies to any of these contenders.');
  if (contenders.includes('tercet-valkey') && !valkeyVersion()) {
    throw new Error('valkey-server is not on PATH. Install it, or leave tercet-valkey out with --contenders.');
  }
  const repetitions = values.repetitions ?? (values.smoke ? '1' : '3');
  if (!/^[1-9]\d?$/.test(repetitions)) throw new Error('--repetitions must be a whole number from 1 to 99.');
  return { measures, contenders, repetitions: Number(repetitions), profile: values.profile, smoke: values.smoke };
}

function choose<Name extends string>(list: string | undefined, names: Name[], kind: string): Name[] | undefined {
  const given = list?.split(',');
  const unknown = given?.find((name) => !names.includes(name as Name));
  if (unknown !== undefined) throw new Error(`There is no ${kind} "${unknown}".`);
  return given && names.filter((name) => given.includes(name));
}
