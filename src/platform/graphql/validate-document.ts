import {
  type DocumentNode,
  type GraphQLError,
  type GraphQLSchema,
  OverlappingFieldsCanBeMergedRule,
  specifiedRules,
  validate,
  visit,
} from 'graphql';
import type { Limits } from '../config/limits.js';
import { countComparisons } from './count-comparisons.js';
import { tooLarge } from './operation-limits.js';

const QUICK_RULES = specifiedRules.filter((rule) => rule !== OverlappingFieldsCanBeMergedRule);
const OPTIONS = { maxErrors: 20 };

/** An error's line is found by reading the document from its start, once for each node that the error names. */
const LOCATED_CHARS = 50_000;
const LOCATED_LINES = 1000;

/** graphql-js's validation, in a time that a stranger cannot stretch. A long document loses its locations. */
export function validateDocument(
  schema: GraphQLSchema,
  document: DocumentNode,
  limits: Limits,
): readonly GraphQLError[] {
  const { loc } = document;
  if (loc && (loc.end > LOCATED_CHARS || loc.endToken.line > LOCATED_LINES)) dropLocations(document);

  const errors = validate(schema, document, QUICK_RULES, OPTIONS);
  if (errors.length > 0) return errors;

  const most = limits.graphqlComparisons;
  if (countComparisons(document, most) > most) {
    return [
      tooLarge(
        `The document's repeated fields take more than ${most} comparisons (limits.graphqlComparisons). Ask for each once.`,
      ),
    ];
  }
  // One conflict can name thousands of nodes.
  const unlocated = visit(document, { leave: (node) => ({ ...node, loc: undefined }) });
  return validate(schema, unlocated, [OverlappingFieldsCanBeMergedRule], OPTIONS);
}

function dropLocations(document: DocumentNode): void {
  visit(document, { enter: (node) => void Object.assign(node, { loc: undefined }) });
}
