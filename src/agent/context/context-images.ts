import { Injectable } from '@nestjs/common';
import { type ChatImage, type ChatMessage, IMAGE_TOKENS } from '../../llm/index.js';
import { Settings, TercetError } from '../../platform/index.js';
import type { RunState, Turn } from '../../sessions/index.js';
import { type Attachment, BlobsService, isImage, SignedUrls } from '../../storage/index.js';
import { block } from './blocks.js';

/** A rendered message whose attachments are still only ids. */
export type Rendered = ChatMessage & { attachmentIds?: string[] };

/** The images in the results of these calls. */
export function imagesOf(calls: Turn['calls']): Pick<Rendered, 'attachmentIds'> {
  const attachmentIds = calls.flatMap(({ card }) => card?.imageIds ?? []);
  return attachmentIds.length > 0 ? { attachmentIds } : {};
}

const ofDocuments = new WeakMap<object, string[]>();

/** Its attachments, with a document's scanned pages in the document's place. A message always gives the same array. */
export function imagesSentWith({ attachmentIds, documents }: Turn['messages'][number]): string[] {
  if (!attachmentIds || !documents) return attachmentIds ?? [];
  const imagesIn = (id: string) => documents.find((document) => document.id === id)?.imageIds ?? id;
  return (
    ofDocuments.get(attachmentIds) ??
    ofDocuments.set(attachmentIds, attachmentIds.flatMap(imagesIn)).get(attachmentIds)!
  );
}

const attachedTo = ({ messages: [request] }: Turn) => (request ? imagesSentWith(request) : []);

/** Puts images beside the text of their messages: all that the run's user sent, then the newest up to a limit. */
@Injectable()
export class ContextImages {
  /** An image is read once each time that a worker takes the run. */
  private readonly loaded = new WeakMap<RunState, Map<string, ChatImage>>();

  constructor(
    private readonly blobs: BlobsService,
    private readonly urls: SignedUrls,
    private readonly settings: Settings,
  ) {}

  /** How many to make room for, before it is known which attachments are images. Old ones get a third at most. */
  countFor(history: Turn[], state: RunState, tokens: number): number {
    const returned = ({ calls }: Turn) => imagesOf(calls).attachmentIds?.length ?? 0;
    const all = [...history, state].reduce((sum, turn) => sum + attachedTo(turn).length + returned(turn), 0);
    const most = Math.min(this.settings.limits.contextImages, Math.floor(tokens / 3 / IMAGE_TOKENS));
    return Math.max(Math.min(all, most), attachedTo(state).length + Math.min(returned(state), Math.max(most, 0)));
  }

  async addTo(messages: Rendered[], state: RunState, count: number): Promise<ChatMessage[]> {
    const ids = messages.flatMap(({ attachmentIds = [] }) => attachmentIds);
    if (ids.length === 0) return messages;

    const images = new Map((await this.blobs.find(ids)).filter(isImage).map((image) => [image.id, image]));
    const among = (some: string[] | null | undefined) => some?.flatMap((id) => images.get(id) ?? []) ?? [];
    const sent = attachedTo(state);
    let room = count - among(sent).length;

    const newestFirst = messages.toReversed().map(async ({ attachmentIds, ...message }) => {
      const own = among(attachmentIds);
      if (message.role === 'assistant' || own.length === 0) return message;
      const recent = attachmentIds === sent ? own : own.slice(0, room);
      if (attachmentIds !== sent) room -= recent.length;
      const shown = (await Promise.all(recent.map((image) => this.load(image, state)))).flatMap((image) => image ?? []);
      const notes = [
        ...note(own.length - recent.length, 'no longer shown'),
        ...note(recent.length - shown.length, 'could not be loaded'),
      ];
      return { ...message, text: [message.text, ...notes].join('\n\n'), images: shown };
    });
    return (await Promise.all(newestFirst)).reverse();
  }

  /** Nothing if storage cannot give it. One lost file must not fail every later turn of its session. */
  private async load(attachment: Attachment, state: RunState): Promise<ChatImage | undefined> {
    const loaded = this.loaded.get(state) ?? new Map<string, ChatImage>();
    this.loaded.set(state, loaded);
    const { id, mimeType } = attachment;
    if (loaded.has(id)) return loaded.get(id);
    try {
      const bytes = await this.blobs.read(attachment);
      loaded.set(id, { mimeType, bytes: async () => bytes, signedUrl: async () => this.urls.sign(id) });
    } catch (error) {
      if (!(error instanceof TercetError)) throw error;
    }
    return loaded.get(id);
  }
}

function note(count: number, why: string): string[] {
  const images = count === 1 ? '1 image' : `${count} images`;
  return count === 0 ? [] : [block('notice', `${images} sent with this message: ${why}.`)];
}
