import { storableJson } from '../../platform/index.js';
import { fillDefaults } from './fill-defaults.js';
import type { Checked } from './issues.js';
import { repair } from './repair.js';
import type { SchemaValidator } from './schema-validator.js';

export function checkWithJsonSchema(sent: Record<string, unknown>, validator: SchemaValidator): Checked {
  const { root } = validator;
  const repaired = repair(sent, root, validator);
  const filled = storableJson(fillDefaults(repaired, validator));
  // A default can break a rule about its neighbours, such as "one of these two".
  const args = [filled, repaired].find((each) => validator.fits(root, each)) as typeof sent | undefined;
  // The input is a copy, since a tool may change it.
  return args ? { args, input: storableJson(args) } : { issues: validator.issuesOf(filled) };
}
