import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { checkWritten, ConfigError } from '../../platform/config/index.js';
import { messageOf } from '../../platform/text/index.js';
import { type Attached, suiteSchema, type WrittenScenario } from './suite-schema.js';

/** With the suite's defaults filled in, and the paths of attachments made absolute. */
export interface Scenario extends WrittenScenario {
  file: string;
  /** `file:line` of a key within the scenario. */
  placeOf(this: void, ...path: PropertyKey[]): string;
}

/** A folder stands for the YAML files in it. Throws a `ConfigError` with the faults of all the files. */
export function loadSuites(paths: string[]): Scenario[] {
  const faults: string[] = [];
  const scenarios = paths.flatMap(filesOf).flatMap((file) => {
    try {
      return parseSuite(file, legacyHookDecode(readFileSync(file)));
    } catch (error) {
      faults.push(
        ...(error instanceof ConfigError ? error.faults : [`${file} could not be read: ${messageOf(error)}`]),
      );
      return [];
    }
  });
  if (faults.length > 0) throw new ConfigError(faults);
  return scenarios;
}

function filesOf(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => /^[^.].*\.ya?ml$/i.test(name));
  return names.sort().map((name) => join(path, name));
}

export function parseSuite(file: string, source: string): Scenario[] {
  const lineCounter = new LineCounter();
  const document = parseDocument(source.replace(/\r\n?/g, '\n'), { lineCounter, merge: true, prettyErrors: false });
  const placeAt = (offset: number) => `${file}:${Math.max(1, lineCounter.linePos(offset).line)}`;
  const placeOf = (path: PropertyKey[]) => placeAt(offsetOf(document, path));

  // One slip in YAML spoils what follows it, so only the first is worth telling.
  const [slip] = document.errors;
  if (slip) throw new ConfigError([`${placeAt(slip.pos[0])}: ${slip.message}.`]);
  const { value: suite, faults } = checkWritten(suiteSchema, document.toJS());
  if (!suite) throw new ConfigError(faults.map(({ path, message }) => `${placeOf(path)}: ${message}`));

  const { defaults } = suite;
  const withPaths = <Message extends { attachments?: Attached | undefined }>(message: Message): Message => ({
    ...message,
    attachments: message.attachments?.map((each) => (typeof each === 'string' ? resolve(dirname(file), each) : each)),
  });
  const scenarios = suite.scenarios.map((own, index) => ({
    ...defaults,
    ...own,
    tags: [...new Set([...(defaults.tags ?? []), ...(own.tags ?? [])])],
    files: (defaults.files ?? own.files) && { ...defaults.files, ...own.files },
    tools: { ...defaults.tools, ...own.tools },
    history: own.history.map(withPaths),
    steps: own.steps.map(withPaths),
    file,
    placeOf(...path: PropertyKey[]) {
      const inherited = document.hasIn(['defaults', ...path]) && !document.hasIn(['scenarios', index, ...path]);
      return placeOf(inherited && path.length > 0 ? ['defaults', ...path] : ['scenarios', index, ...path]);
    },
  }));
  const further = scenarios.flatMap((scenario) => faultsOf(scenario, scenarios));
  if (further.length > 0) throw new ConfigError(further);
  return scenarios;
}

function faultsOf(scenario: Scenario, all: Scenario[]): string[] {
  const { name, placeOf } = scenario;
  const first = all.find((other) => other.name === name);
  return [
    ...(first === scenario ? [] : [`${placeOf('name')}: name "${name}" is taken by ${first?.placeOf('name')}.`]),
    ...(['history', 'steps'] as const).flatMap((key) =>
      scenario[key].flatMap(({ attachments = [] }, index) =>
        attachments
          .flatMap((path) => (typeof path === 'string' && !existsSync(path) ? path : []))
          .map((path) => `${placeOf(key, index, 'attachments')}: attachments names ${path}, which does not exist.`),
      ),
    ),
  ];
}

/** Where the key is written or, if it is missing, the nearest thing that holds it. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  const parent = document.getIn(path.slice(0, -1), true);
  const last = path.at(-1);
  if (last === undefined) return document.contents?.range?.[0] ?? 0;
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === last)?.key
    : isSeq(parent) && parent.items[Number(last)];
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}
