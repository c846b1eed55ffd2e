// A plugin for graphql-codegen, which writes each file of Python's blocking client from its asynchronous twin.
const { readFileSync } = require('node:fs');

/** @type {[RegExp, string][]} */
const CHANGES = [
  [/\b(?:async|await) /g, ''],
  [/\bAsync(?=[A-Z])/g, ''],
  [/\b(__)?a(close|closing|enter|exit|iter_sse|read)(?=__|\b)/g, '$1$2'],
  [/from anyio import sleep/, 'from time import sleep'],
  [/^(from \.\w+) import/gm, '$1_generated import'],
];

/** @type {import('@graphql-codegen/plugin-helpers').PluginFunction} */
exports.plugin = (_schema, _files, _config, info) => {
  const twin = String(info?.outputFile).replace(/_sync\/(\w+)_generated/, '_async/$1');
  const source = CHANGES.reduce(
    (text, [pattern, blocking]) => text.replace(pattern, blocking),
    readFileSync(twin, 'utf8'),
  );
  return `# Written by \`npm run generate\`, from ${twin}.\n${source}`;
};
