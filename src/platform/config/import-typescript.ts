import { createRequire } from 'node:module';
import type TypeScript from 'typescript';

export const TYPESCRIPT = /\.[cm]?ts$/;

/**
 * Put before each file, on its first line. jiti hands over a CommonJS package as Node's namespace, or as its plain exports
 * if it was already required. This makes both `import _ from 'lodash'` and `import { chunk } from 'lodash'` work on either.
 */
const COMMONJS_INTEROP = `'use strict';
  jitiImport = ((load) => async (...args) => new Proxy(Object(await load(...args)), {
    get: (module, name) =>
      name in module || name === 'then' ? module[name] : name === 'default' ? module : module.default?.[name],
  }))(jitiImport);`.replaceAll('\n', '');

/**
 * Imports a TypeScript file, and those that it imports. Node itself strips types only from 22.18 on, and never compiles
 * decorators. jiti finds and links the files, and leaves packages to Node, so they share Tercet's and Nest's classes
 * with the server.
 */
export async function importTypeScript(path: string): Promise<unknown> {
  const { createJiti } = await import('jiti');
  // jiti's interop keeps the first value that it reads of an export, which in a cycle of entities is `undefined`.
  const options = { fsCache: false, interopDefault: false };
  const linker = createJiti(path, options);
  const jiti = createJiti(path, {
    ...options,
    tsconfigPaths: true,
    transform({ source, filename = path, ts, ...rest }) {
      // jiti's own compiler refuses a decorated field such as `@Column() name!: string`.
      const javaScript = ts ? compile(source, filename) : source;
      return { code: COMMONJS_INTEROP + linker.transform({ ...rest, filename, source: javaScript }) };
    },
  });
  return jiti.import(path);
}

/** With the options that Nest needs. Types are not checked. */
function compile(source: string, fileName: string): string {
  // Required and not imported, which spares Node a scan of nine megabytes for the names that it exports.
  const ts = createRequire(import.meta.url)('typescript') as typeof TypeScript;
  const { outputText, diagnostics: [fault] = [] } = ts.transpileModule(source, {
    fileName,
    reportDiagnostics: true,
    compilerOptions: {
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.Preserve,
      experimentalDecorators: true,
      emitDecoratorMetadata: true,
      useDefineForClassFields: false,
    },
  });
  if (!fault) return outputText;
  const { line = 0, character = 0 } = fault.file?.getLineAndCharacterOfPosition(fault.start ?? 0) ?? {};
  const message = ts.flattenDiagnosticMessageText(fault.messageText, ' ');
  throw new Error(`${fileName}:${line + 1}:${character + 1}: ${message}`);
}
