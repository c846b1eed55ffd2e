/** Joins `passage` to its version and document, and leaves out all but the live version's. */
export const WITH_DOCUMENT = `
  JOIN tercet.document_version version ON version.id = passage."versionId" AND version.state = 'live'
  JOIN tercet.document ON document.id = version."documentId"`;

/** A `Passage`. */
export const PASSAGE_COLUMNS = `passage.text, passage.page, passage.sheet, passage.position, json_build_object(
  'id', document.id, 'key', document.key, 'title', version.title, 'url', version.url, 'attached', false) AS document`;
