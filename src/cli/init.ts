import { cpSync, lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigError, configFilesHere, packageRoot } from '../platform/config/index.js';

const TEMPLATE = join(packageRoot, 'template');
const FOLDER = 'agent';

const NEXT_STEPS = `
Next, with no model or key:

  node --test agent/save-note.test.mjs            runs the test
  TERCET_MODEL=demo npx tercet scenarios agent    runs the scenario
  npx tercet serve                                serves the console, where you can send:
                                                  Call save_note with {"text": "Buy milk"}

The tutorial is ${join(packageRoot, 'docs/tutorial.md')}`;

/** Writes all of the template or none of it, and never overwrites. */
export function init(): void {
  const files = ['tercet.config.ts', ...readdirSync(join(TEMPLATE, FOLDER)).map((name) => join(FOLDER, name))];
  const folderIsFile = lstatSync(FOLDER, { throwIfNoEntry: false })?.isFile();
  const inTheWay = folderIsFile ? [FOLDER] : files.filter((path) => lstatSync(path, { throwIfNoEntry: false }));
  const taken = [...new Set([...configFilesHere(), ...inTheWay])];
  if (taken.length > 0) {
    throw new ConfigError([
      `This folder already has ${taken.join(', ')}, so nothing was written. The files to copy are in ${TEMPLATE}.`,
    ]);
  }
  for (const path of files) {
    cpSync(join(TEMPLATE, path), path, { errorOnExist: true, force: false });
    console.log(`Wrote ${path}`);
  }
  console.log(NEXT_STEPS);
}
