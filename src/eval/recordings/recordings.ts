import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { quote } from 'shell-quote';
import { ConfigError } from '../../platform/config/index.js';
import { beginningOf, messageOf } from '../../platform/text/index.js';
import type { Scenario } from '../scenarios/load-suites.js';
import { readRecording, type Recording, writeRecording } from './recording-file.js';
import { RecordingTape, ReplayTape, type Tape } from './tapes.js';

type Setting = Pick<Recording, 'models' | 'fileTools'>;

/** Writes a folder with a file for each scenario. */
export class Recorder {
  private readonly tapes = new Map<Scenario, RecordingTape[]>();

  constructor(
    private readonly folder: string,
    scenarios: Scenario[],
  ) {
    checkPaths(folder, scenarios);
  }

  tapeFor(scenario: Scenario): Tape {
    const tape = new RecordingTape();
    this.tapes.set(scenario, [...(this.tapes.get(scenario) ?? []), tape]);
    return tape;
  }

  /** When all of a scenario's trials have ended. */
  keep(scenario: Scenario, setting: Setting): void {
    const trials = this.tapes.get(scenario) ?? [];
    writeRecording(pathOf(this.folder, scenario), {
      scenario: scenario.name,
      ...setting,
      attachments: digestOf(scenario),
      trials,
    });
  }
}

/** Reads such a folder. Throws a `ConfigError` with every recording that is missing or cannot be used. */
export class Replayer {
  readonly models: Recording['models'] | undefined;
  private readonly recordings = new Map<Scenario, Recording>();

  constructor(
    private readonly folder: string,
    scenarios: Scenario[],
  ) {
    checkPaths(folder, scenarios);
    const faults = scenarios.flatMap((scenario) => {
      const fault = this.load(scenario);
      return fault
        ? `${scenario.placeOf()}: the scenario "${scenario.name}" ${fault}. ${this.adviceFor(scenario)}`
        : [];
    });
    if (faults.length > 0) throw new ConfigError(faults);
    this.models = [...this.recordings.values()][0]?.models;
  }

  /** More trials than were recorded go round again. */
  tapeFor(scenario: Scenario, trial: number): Tape {
    const { trials } = this.recordings.get(scenario)!;
    return new ReplayTape(trials[trial % trials.length]!, scenario.timeZone ?? 'UTC', this.adviceFor(scenario));
  }

  hadFileTools(scenario: Scenario): boolean {
    return this.recordings.get(scenario)!.fileTools;
  }

  private load(scenario: Scenario): string | undefined {
    const path = pathOf(this.folder, scenario);
    if (!existsSync(path)) return `has no recording at ${path}`;
    try {
      const recording = readRecording(path);
      this.recordings.set(scenario, recording);
      return recording.attachments === digestOf(scenario)
        ? undefined
        : 'has other attachments than when it was recorded';
    } catch (error) {
      return `cannot use its recording ${path}: ${messageOf(error)}`;
    }
  }

  private adviceFor({ file, name }: Scenario): string {
    return `To record it: ${quote(['tercet', 'scenarios', file, '--name', name, '--record', this.folder])}`;
  }
}

/** The digest keeps apart names that differ only in case or punctuation. */
function pathOf(folder: string, { file, name }: Scenario): string {
  const words = beginningOf(name.toLowerCase().replace(/[^a-z\d]+/g, '-'), 60).replace(/^-|-$/g, '');
  const digest = createHash('sha256').update(name.normalize()).digest('hex').slice(0, 8);
  return join(folder, parse(file).name, `${words && `${words}-`}${digest}.json`);
}

function checkPaths(folder: string, scenarios: Scenario[]): void {
  const owners = new Map<string, Scenario>();
  for (const scenario of scenarios) {
    const other = owners.get(pathOf(folder, scenario));
    if (other)
      throw new ConfigError([`${other.placeOf()} and ${scenario.placeOf()} would share a recording. Rename one.`]);
    owners.set(pathOf(folder, scenario), scenario);
  }
}

function digestOf({ history, steps }: Scenario): string {
  const hash = createHash('sha256');
  for (const file of [...history, ...steps].flatMap(({ attachments = [] }) => attachments)) {
    // Git may change the line ends of a text file on its way to another machine.
    hash.update(typeof file === 'string' ? readFileSync(file, 'latin1').replaceAll('\r\n', '\n') : file.base64);
  }
  return hash.digest('hex').slice(0, 16);
}
