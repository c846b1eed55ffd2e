import { type DocumentNode, type FieldNode, Kind, print, type SelectionSetNode, visit } from 'graphql';

/** Arguments are printed anew for each comparison, which takes far longer than comparing two names. */
const PER_ARGUMENT_CHAR = 2;

/**
 * About how much work graphql-js will do to check that fields of one name can be merged. It compares every pair of them,
 * and of fragments, so that grows with the square of a document's length, or faster. The count stops once it is past `most`.
 * The document's fragments must exist, and form no cycle.
 */
export function countComparisons(document: DocumentNode, most: number): number {
  const fragments = new Map(
    document.definitions.flatMap((each) =>
      each.kind === Kind.FRAGMENT_DEFINITION ? [[each.name.value, each.selectionSet]] : [],
    ),
  );
  let count = 0;

  function merge(sets: SelectionSetNode[]): void {
    const byName = new Map<string, FieldNode[]>();
    const spread = new Set<string>();
    // The list grows as it is read.
    for (const { selections } of sets) {
      for (const node of selections) {
        if (++count > most) return;
        if (node.kind === Kind.INLINE_FRAGMENT) sets.push(node.selectionSet);
        else if (node.kind === Kind.FIELD) {
          const name = (node.alias ?? node.name).value;
          if (!byName.get(name)?.push(node)) byName.set(name, [node]);
        } else if (!spread.has(node.name.value)) {
          count += spread.size;
          spread.add(node.name.value);
          sets.push(fragments.get(node.name.value)!);
        }
      }
    }
    for (const fields of byName.values()) {
      if (fields.length === 1 || count > most) continue;
      for (const field of fields) count += (fields.length - 1) * weightOf(field);
      merge(fields.flatMap(({ selectionSet }) => selectionSet ?? []));
    }
  }

  visit(document, { SelectionSet: (set) => merge([set]) });
  return count;
}

/** A field's half of one comparison. */
function weightOf(field: FieldNode): number {
  return (field.arguments ?? []).reduce((sum, argument) => sum + PER_ARGUMENT_CHAR * print(argument).length, 0.5);
}
