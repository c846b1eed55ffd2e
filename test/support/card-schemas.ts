import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

const ajv = addFormats(new Ajv2020({ allowUnionTypes: true }));

/** The card, once it has been checked against the schema that the package ships for its type. */
export function fitting(card) {
  const file = new URL(`../../schemas/${card.type}.json`, import.meta.url);
  if (!ajv.getSchema(card.type)) ajv.addSchema(JSON.parse(readFileSync(file, 'utf8')), card.type);
  if (!ajv.validate(card.type, card)) throw new Error(`${ajv.errorsText()} in ${JSON.stringify(card)}`);
  return card;
}
