import type { Attachment } from 'tercet/client';
import { client } from '../kit/connection.js';
import { AttachmentLimitsDocument, type AttachmentLimitsQuery } from '../kit/operations.generated.js';

type Limits = AttachmentLimitsQuery['attachmentLimits'];

let limits: Limits | undefined;

export async function attachmentLimits(): Promise<Limits> {
  return (limits ??= (await client.query(AttachmentLimitsDocument, {})).attachmentLimits);
}

function sizeOf(bytes: number): string {
  const [size, unit] = bytes < 2 ** 20 ? [bytes / 2 ** 10, 'KB'] : [bytes / 2 ** 20, 'MB'];
  return `${size.toLocaleString(undefined, { maximumFractionDigits: 1 })} ${unit}`;
}

/** A file that is plainly too large is not sent. A refusal is worded for a person, who has no use for a setting's name. */
export async function upload(file: File): Promise<Attachment> {
  const { imageBytes, audioBytes, documentBytes } = await attachmentLimits();
  const most =
    { image: imageBytes, audio: audioBytes }[file.type.split('/')[0]!] ?? Math.max(imageBytes, documentBytes);
  if (file.size > most)
    throw new Error(`It has ${sizeOf(file.size)}, and may have ${sizeOf(most)}. Choose a smaller file.`);
  return client.upload(file).catch((cause: Error) => {
    const words = cause.message
      .replace(/ \(limits\.\w+\)/g, '')
      .replace(/(\d+) bytes/g, (_, bytes: string) => sizeOf(Number(bytes)));
    throw new Error(words, { cause });
  });
}
