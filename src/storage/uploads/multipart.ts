import type { IncomingMessage } from 'node:http';
import { finished } from 'node:stream';
import busboy, { type Busboy } from 'busboy';
import { badInput, messageOf, quoted, TercetError } from '../../platform/index.js';

/** A form with one file in it. */
export interface Form {
  /** Reads the request as it is iterated, once. It ends when the whole form has arrived, and throws if that is faulty. */
  file: AsyncIterable<Uint8Array>;
  /** The text fields, which may follow the file: they are complete when `file` has ended. */
  fields: Map<string, string>;
  /** The file's bytes so far, and the name and type that the client gave it, which may be untrue. */
  received: { size: number; mimeType: string; name?: string | undefined };
}

export function readForm(request: IncomingMessage, fileField: string): Form {
  const fields = new Map<string, string>();
  const received = { size: 0, mimeType: '' };
  return { file: readFile(request, fileField, { fields, received }), fields, received };
}

async function* readFile(
  request: IncomingMessage,
  field: string,
  { fields, received }: Omit<Form, 'file'>,
): AsyncGenerator<Uint8Array> {
  const parser = parserFor(request, field);
  const refuse = (message: string) => void parser.destroy(badInput(message));
  const parsed = new Promise<void>((resolve, reject) => parser.on('finish', resolve).on('error', reject));
  const found = new Promise<AsyncIterable<Uint8Array>>((resolve) => {
    let count = 0;
    parser.on('file', (name: string | undefined, stream, { mimeType, filename }) => {
      Object.assign(received, { mimeType, name: filename });
      // The parser reports the same error.
      stream.on('error', () => undefined);
      const shown = quoted(name ?? '');
      // Busboy is in the middle of a write, which it finishes even if destroyed.
      if (name !== field) queueMicrotask(() => refuse(`Send the file in the field "${field}", not ${shown}.`));
      else if (++count > 1) queueMicrotask(() => refuse('Send one file in each request.'));
      else resolve(stream);
    });
  });
  parser.on('field', (name, value) => fields.set(name, value));
  finished(request, (error) => error && parser.destroy(error));
  request.pipe(parser);

  try {
    const file = await Promise.race([found, parsed]);
    if (!file) throw missingFile(field, fields);
    for await (const chunk of file) {
      received.size += chunk.length;
      yield chunk;
    }
    await parsed;
  } catch (error) {
    if (error instanceof TercetError) throw error;
    throw badInput(`The form is cut off or malformed (${messageOf(error)}).`);
  } finally {
    // Many clients read the refusal only after they have sent everything, so the rest is read and dropped.
    request.unpipe(parser).resume();
  }
}

function parserFor(request: IncomingMessage, field: string): Busboy {
  if (!/^multipart\/form-data/i.test(request.headers['content-type'] ?? '')) {
    throw new TercetError('UNSUPPORTED_MEDIA', `Send multipart/form-data, with the file in the field "${field}".`);
  }
  try {
    return busboy({ headers: request.headers, defParamCharset: 'utf8', limits: { fields: 20, fieldSize: 1024 } });
  } catch {
    throw badInput('The Content-Type has no boundary. Let your HTTP client set that header.');
  }
}

function missingFile(field: string, fields: Map<string, string>): TercetError {
  const message = fields.has(field)
    ? `The field "${field}" was sent as text. Send it as a file, with a file name.`
    : `The form has no file. Send one in the field "${field}".`;
  return badInput(message);
}
