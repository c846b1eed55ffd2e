import { readFileSync } from 'node:fs';
import ts from 'typescript';

const ENTRY_POINTS = {
  tercet: 'src/index.ts',
  'tercet/client': 'src/client/index.ts',
  'tercet/testing': 'src/testing/index.ts',
};

/** Each name that the package exports, as a line such as `tercet/client type Card`. */
export function publicExports() {
  return Object.entries(ENTRY_POINTS).flatMap(([entry, path]) => {
    const { statements } = ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest);
    const lines = statements.flatMap((statement) => {
      if (!ts.isExportDeclaration(statement) || !statement.exportClause || !ts.isNamedExports(statement.exportClause)) {
        throw new Error(`${path} may only re-export, by name, so that nothing is released by accident.`);
      }
      return statement.exportClause.elements.map(
        ({ name, isTypeOnly }) => `${entry} ${statement.isTypeOnly || isTypeOnly ? 'type' : 'value'} ${name.text}`,
      );
    });
    return lines.sort();
  });
}
