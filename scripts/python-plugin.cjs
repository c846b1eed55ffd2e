// A plugin for graphql-codegen, which writes the Python client's models and operations from the schema.
const graphql = require('graphql');

/** @type {Record<string, string>} */
const SCALARS = {
  ID: 'str',
  String: 'str',
  Int: 'int',
  Float: 'float',
  Boolean: 'bool',
  DateTime: 'datetime',
  JSON: 'Any',
};
const HEADER = '# Written by `npm run generate`, from the GraphQL schema and operations.gql.';

const snakeCase = (/** @type {string} */ name) => name.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase();

/**
 * @param {graphql.GraphQLType} type
 * @param {string | undefined} fragment
 * @returns {string}
 */
function annotationOf(type, fragment) {
  const inner = graphql.isNonNullType(type) ? type.ofType : type;
  const { name } = graphql.getNamedType(type);
  // A later server may know more values.
  const named = graphql.isEnumType(inner) ? `${name} | str` : (fragment ?? SCALARS[name]);
  const bare = graphql.isListType(inner) ? `list[${annotationOf(inner.ofType, fragment)}]` : String(named);
  return graphql.isNonNullType(type) || bare === 'Any' ? bare : `${bare} | None`;
}

/**
 * @param {graphql.GraphQLSchema} schema
 * @param {graphql.FragmentDefinitionNode} fragment
 */
function modelOf(schema, { name, typeCondition, selectionSet }) {
  const type = graphql.assertObjectType(schema.getType(typeCondition.name.value));
  const docOf = (/** @type {{ description?: string | null | undefined }} */ { description }) =>
    description ? [`    ${JSON.stringify(description)}`] : [];
  const fields = selectionSet.selections.flatMap((selection) => {
    const field = selection.kind === graphql.Kind.FIELD && type.getFields()[selection.name.value];
    if (!field) throw new Error(`The fragment ${name.value} may hold only fields.`);
    const spread = selection.selectionSet?.selections.find((each) => each.kind === graphql.Kind.FRAGMENT_SPREAD);
    return [`    ${snakeCase(field.name)}: ${annotationOf(field.type, spread?.name.value)}`, ...docOf(field)];
  });
  return [`class ${name.value}(Model):`, ...docOf(type), ...fields].join('\n');
}

/** @type {import('@graphql-codegen/plugin-helpers').PluginFunction<{ part: 'models' | 'operations' }>} */
exports.plugin = (schema, files, { part }) => {
  const document = graphql.concatAST(files.flatMap((file) => file.document ?? []));
  if (part === 'operations') {
    const constants = Object.entries(graphql.separateOperations(document)).map(
      ([name, operation]) =>
        `${snakeCase(name).toUpperCase()} = ${JSON.stringify(graphql.stripIgnoredCharacters(graphql.print(operation)))}`,
    );
    return `${[HEADER, ...constants].join('\n')}\n`;
  }
  const enums = Object.values(schema.getTypeMap())
    .filter((type) => graphql.isEnumType(type))
    .filter(({ name }) => !name.startsWith('__'))
    .map(
      (type) =>
        `${type.name} = Literal[${type
          .getValues()
          .map(({ name }) => `"${name}"`)
          .join(', ')}]`,
    );
  const models = document.definitions.flatMap((each) =>
    each.kind === graphql.Kind.FRAGMENT_DEFINITION ? modelOf(schema, each) : [],
  );
  const imports = 'from datetime import datetime\nfrom typing import Any, Literal\n\nfrom ._model import Model';
  return `${[`${HEADER}\n${imports}`, enums.join('\n'), ...models].join('\n\n\n')}\n`;
};
