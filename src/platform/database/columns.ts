import { getMetadataArgsStorage } from 'typeorm';

/**
 * An entity's columns, quoted and in a list. Statements name them and never use `*`: when a later release adds a column
 * while this one runs, a prepared `*` fails, and an insert of whole rows puts null where the default belongs.
 */
export function columnsOf(entity: new () => object, table?: string): string {
  return getMetadataArgsStorage()
    .filterColumns(entity)
    .map(({ propertyName }) => `${table ? `${table}.` : ''}"${propertyName}"`)
    .join(', ');
}
