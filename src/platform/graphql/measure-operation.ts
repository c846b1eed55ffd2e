import {
  type DocumentNode,
  type FieldNode,
  getNamedType,
  getNullableType,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLSchema,
  isInterfaceType,
  isListType,
  isObjectType,
  Kind,
  type OperationDefinitionNode,
  OperationTypeNode,
  type SelectionNode,
  type SelectionSetNode,
  valueFromASTUntyped,
} from 'graphql';

/** A field that takes arguments does work of its own. The others read what was loaded with, or batched for, their parent. */
const FIELD_COST = 1;
const LOOKUP_COST = 100;
const MUTATION_COST = 1000;
/** A query for a whole list has no page size to go by, and `calendarEvents` may work out thousands of occurrences. */
const WHOLE_LIST_COST = 5000;
/** Introspection repeats each field for every type. graphql-js bounds its depth by a rule of its own. */
const INTROSPECTION_FACTOR = 50;
const ASSUMED_LIST_LENGTH = 5;

export interface Operation {
  schema: GraphQLSchema;
  /** Valid, so its fragments exist and form no cycle. */
  document: DocumentNode;
  operation: OperationDefinitionNode;
  variables: Record<string, unknown> | null | undefined;
}

export interface Size {
  depth: number;
  cost: number;
}

/** Every alias and every use of a fragment counts, yet the time taken grows only with the length of the document. */
export function measureOperation({ schema, document, operation, variables }: Operation, largestPage: number): Size {
  const fragmentSizes = new Map<string, Size>();
  const values: Record<string, unknown> = { ...variables };
  for (const { variable, defaultValue } of operation.variableDefinitions ?? []) {
    if (defaultValue) values[variable.name.value] ??= valueFromASTUntyped(defaultValue);
  }

  function ofSet(set: SelectionSetNode | undefined, type: GraphQLNamedType | undefined): Size {
    const total = { depth: 0, cost: 0 };
    for (const selection of set?.selections ?? []) {
      const { depth, cost } = ofSelection(selection, type);
      total.depth = Math.max(total.depth, depth);
      total.cost += cost;
    }
    return total;
  }

  function ofSelection(node: SelectionNode, type: GraphQLNamedType | undefined): Size {
    if (node.kind === Kind.FIELD) return ofField(node, type);
    if (node.kind === Kind.FRAGMENT_SPREAD) return ofFragment(node.name.value);
    return ofSet(node.selectionSet, node.typeCondition ? schema.getType(node.typeCondition.name.value) : type);
  }

  function ofFragment(name: string): Size {
    if (!fragmentSizes.has(name)) {
      const fragment = document.definitions
        .filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION)
        .find((definition) => definition.name.value === name)!;
      fragmentSizes.set(name, ofSet(fragment.selectionSet, schema.getType(fragment.typeCondition.name.value)));
    }
    return fragmentSizes.get(name)!;
  }

  function ofField(node: FieldNode, parent: GraphQLNamedType | undefined): Size {
    const name = node.name.value;
    const hasFields = (isObjectType(parent) || isInterfaceType(parent)) && !parent.name.startsWith('__');
    const field = hasFields ? parent.getFields()[name] : undefined;
    const inner = ofSet(node.selectionSet, field && getNamedType(field.type));
    if (name === '__schema' || name === '__type') return { depth: 1, cost: INTROSPECTION_FACTOR * inner.cost };
    const cost = field ? ownCost(field, parent) + repeats(field, node) * inner.cost : FIELD_COST + inner.cost;
    return { depth: inner.depth + 1, cost };
  }

  function ownCost(field: GraphQLField<unknown, unknown>, parent: GraphQLNamedType | undefined): number {
    if (operation.operation === OperationTypeNode.MUTATION && parent === schema.getMutationType()) return MUTATION_COST;
    if (parent === schema.getQueryType())
      return isListType(getNullableType(field.type)) ? WHOLE_LIST_COST : LOOKUP_COST;
    return field.args.length > 0 ? LOOKUP_COST : FIELD_COST;
  }

  function repeats(field: GraphQLField<unknown, unknown>, node: FieldNode): number {
    const paging = field.args.find(({ name }) => name === 'first' || name === 'last');
    // The length of a page's `nodes` is counted at the field that asks for the page.
    if (!paging) return isListType(getNullableType(field.type)) && field.name !== 'nodes' ? ASSUMED_LIST_LENGTH : 1;
    const given = node.arguments?.find(({ name }) => name.value === paging.name);
    const size = (given && valueFromASTUntyped(given.value, values)) ?? paging.defaultValue;
    // A size out of range is the resolver's to refuse. A negative one must not pay for its neighbours.
    return typeof size === 'number' ? Math.min(Math.max(size, 1), largestPage) : largestPage;
  }

  return ofSet(operation.selectionSet, schema.getRootType(operation.operation) ?? undefined);
}
